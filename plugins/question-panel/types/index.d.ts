export type Option = { label: string; description?: string };

export type Asked = { question: string; options: Option[]; multiSelect: boolean };

/** A queued question with its answer so far. */
export type Question = Asked & {
  id: number;
  picked: string[];
  other: string;
  /** How often a pick has wiped the "other" text. Each time the pane needs a new, empty field. */
  wipes: number;
};

/** Ids are never reused, so a late click can't land on another question. */
export type Queue = { nextId: number; questions: Question[] };

declare module 'claude-code' {
  interface PluginState {
    'question-panel': { queue: Shaped<Queue> };
  }
}
