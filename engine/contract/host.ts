import type { RunAction } from './actions.js';

/** How the agent's host behaves, as far as the engine and the gates need to know. Its adapter says so. */
export interface Host {
  name: string;
  /** It drops text sent before a tool runs, so advice waits until after the tool. */
  adviceComesLate?: boolean;
  /** Its read tool never shows a range to hooks. */
  hidesReadRange?: boolean;
  /** Its shell may stay in a folder from an earlier call, and hooks aren't told which. */
  hidesShellFolder?: boolean;
  /** It reads a file by itself before each edit, under the edit's call id, and shows the model nothing of that. */
  readsBeforeWriting?: boolean;
  /** Where two registrations answer one event, the model gets both replies and not only the last. */
  passesOnEveryReply?: boolean;
  /** Whether, in this project, it will report the rule files that it loads by itself. It does so after the session's start. */
  reportsLoadedRules?(root: string): boolean;
  /** The call of its read tool that shows these lines, if it has such a tool. `tool` is the one that was just used. */
  rangedRead?(path: string, from: number, to: number, tool: string): string;
}

/** The files in which hosts keep their hooks and the settings that switch those off. */
export interface HookSettings {
  /** Whether any host reads its hooks from this path. */
  includes(path: string): boolean;
  /** Where `init` registers the hooks, in this project and in the home folder. */
  registeredIn(root: string): string[];
  /** How it would harm our hooks if the file held `text`. An undefined text can't be known, except from the `command` that writes it. */
  harm(path: string, text: string | undefined, command?: string): Promise<string | undefined>;
  /** Whether this is a host's own program, told to turn hooks off. */
  turnsOff?(run: RunAction): boolean;
}
