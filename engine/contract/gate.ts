import type * as zod from 'zod/mini';
import type { GlobSet } from '../../base/globs.js';
import type { LineRange, PlacedAction, Read, RunAction, Write } from './actions.js';
import type { HookSettings, Host } from './host.js';
import type { Verdict } from './verdict.js';

export type Mode = 'deny' | 'warn' | 'off';

/** A procedural gate asks for a step and releases after `maxDeny` denials. A prohibition never releases. */
export type GateKind = 'procedural' | 'prohibition' | 'rewrite' | 'session-start';

/** Handed to `options`, so that a hook loads no schema library until the config changes. */
export interface SchemaKit {
  z: typeof zod;
  /** A list of globs (`!` excludes), compiled for `matchesGlobs`. Required unless `fallback` is given. */
  globs(fallback?: string[]): zod.ZodMiniType<GlobSet>;
  /** Attaches the text that editors show for a key. */
  describe<Schema extends zod.ZodMiniType>(text: string, schema: Schema): Schema;
}

export type OptionsShape = Record<string, zod.ZodMiniType>;
export type OptionsOf<Shape extends OptionsShape> = { [Key in keyof Shape]: zod.output<Shape[Key]> };

/** What a gate noted earlier about this agent, by key. */
export interface Facts {
  last<Value>(key: string): Value | undefined;
  all<Value>(key: string): Value[];
}

export interface ReadState {
  state: 'read' | 'unread' | 'partial' | 'compacted' | 'changed';
  /** For `partial`: the lines not shown yet. */
  missing?: LineRange[];
}

export interface Agent {
  /** `<session>` or `<session>-<agent>`, safe for a file name. */
  id: string;
  /** Absolute path of this agent's sheet. */
  sheet: string;
  facts: Facts;
  /** Whether the whole file, as it is now, was shown to this agent since the last compaction. */
  readState(path: string): ReadState;
  /** Whether this agent has read any part of the file, or written it. */
  hasSeen(path: string): boolean;
  /** The lines of the file, as it is now, that this agent has neither been shown nor written. A compaction changes nothing. */
  unseenLines(path: string): LineRange[];
  /** The lines of the file, as it is now, that this agent wrote. */
  ownLines(path: string): LineRange[];
  /** The names of the file's functions that `preflight find` or a gate's message has described to this agent. */
  listedFunctions(path: string): string[];
  parent?: Agent;
}

export interface Project {
  root: string;
  stateDir: string;
  configFile: string;
  /** Absolute paths of the policies that it extends. */
  extendedFiles?: string[];
  /** The policy has a fault, so the last valid one applies. */
  configBroken: boolean;
  /** The file with that fault. */
  brokenFile?: string;
  /** Absolute paths of the team's own gates. */
  plugins: string[];
  /** The policy's `paths`. */
  paths: GlobSet;
  /** Every hub document that the policy names, relative to the root. */
  hubs: string[];
  /** A path as a message should give it: relative if the agent works in the root, else absolute. */
  show(path: string): string;
}

export interface Call {
  /** The same before and after a tool call, and for each registration that delivers it. */
  id?: string;
  host: string;
  /** The host's name for the tool; empty at session start. */
  tool: string;
  cwd: string;
  /** The whole command line of a shell call. */
  command?: string;
  shell?: 'bash' | 'powershell';
}

export interface GateContext<Options> {
  /** With overrides applied. If a call's files differ in their options, the gate runs once for each group. */
  options: Options;
  /** The options that govern another file, relative to the root. Undefined where the gate is off. */
  optionsFor(file: string): Options | undefined;
  call: Call;
  host: Host;
  hookSettings: HookSettings;
  actions: PlacedAction[];
  reads: Read[];
  writes: Write[];
  runs: RunAction[];
  /** The call's writes, including those that fall under other options. */
  allWrites: Write[];
  project: Project;
  agent: Agent;
  /** Milliseconds until the gate must have answered. */
  timeLeft(): number;
}

export type Answer = Verdict | undefined | Promise<Verdict | undefined>;

/** Absolute paths. */
export interface Demands {
  reads?: string[];
  writes?: string[];
}

/** What the engine and the command line need to know about a gate, so that they never go by its id. */
export interface GateTraits {
  /**
   * - `guarded-writes`: it looks only at writes to guarded files
   * - `paths`: it refuses a file whatever is written to it
   * - `runs`: it looks only at the programs that a call runs, and it never advises
   */
  judges?: 'guarded-writes' | 'paths' | 'runs';
  /**
   * It can judge a finished change with no session, so `verify` asks it, as does the end of a turn. They call `finish`,
   * or else `before`.
   */
  judgesChanges?: boolean;
  /** Its findings are guesses, so `verify` gives them as warnings in any mode. */
  guesses?: boolean;
  /** It is on without a key in the config. */
  onByDefault?: boolean;
  /** Its verdict depends on the call and the options alone: on no file, and on nothing that the agent did earlier. */
  needsOnlyTheCall?: boolean;
  /** It denies guarded writes until the agent has a sheet. */
  needsSheet?: boolean;
  /** It searches the project's functions, which an index makes quicker. */
  searchesFunctions?: boolean;
}

/** What `replay` knows about a logged call beyond its actions. */
export interface LoggedCall {
  /** In epoch milliseconds. */
  time: number;
  /** The command line or the list of actions was too long to log whole. */
  truncated: boolean;
  /** This agent, or its parent, may have had a sheet. */
  hadSheet: boolean;
}

/** A gate only looks and answers. Modes, MAX_DENY, failures, files and the log are the runner's. */
export interface Gate<Options = unknown> {
  id: string;
  kind: GateKind;
  description: string;
  /** The mode where the config gives none. Without it, that is `deny`. */
  defaultMode?: Mode;
  traits?: GateTraits;
  /** The schema of each option. Parsed values are cached as JSON. */
  options?(kit: SchemaKit): OptionsShape;
  /** At the start of a session or subagent, and after a compaction. */
  start?(context: GateContext<Options>): Answer;
  /** Before a tool call. Only here can a gate deny or rewrite. */
  before?(context: GateContext<Options>): Answer;
  /** After a tool call, whether or not it succeeded. */
  after?(context: GateContext<Options>): Answer;
  /** About a finished change, as at the end of a turn. Each file is a write with its text before and after. */
  finish?(context: GateContext<Options>): Answer;
  /** What the agent still owes before a guarded write, in a few words. Undefined when the gate is open. */
  pending?(context: GateContext<Options>): string | undefined | Promise<string | undefined>;
  /** Files that this gate sends the agent to, which no other gate may then refuse. */
  demands?(context: GateContext<Options>): Demands | Promise<Demands>;
  /** The hub document that these options name, relative to the root. It is never a guarded file. */
  hub?(options: Options): string;
  /** Whether each call's changes to files must be recorded, although the gate judges no finished change. */
  needsLedger?(options: Options): boolean;
  /** For `replay`: what the log lacks for this gate to judge the call again. Undefined if it holds enough.
   * A gate with neither this nor `needsOnlyTheCall` is never asked again. */
  missingFromLog?(context: GateContext<Options>, logged: LoggedCall): string | undefined;
}

/** The usual answer of `missingFromLog`. */
export const NO_FILE_TEXT = 'the log holds no file contents';

type GateDefinition<Shape extends OptionsShape> = Omit<Gate<OptionsOf<Shape>>, 'options'> & {
  options?(kit: SchemaKit): Shape;
};

export function defineGate<Shape extends OptionsShape = Record<never, never>>(
  gate: GateDefinition<Shape>,
): Gate<OptionsOf<Shape>> {
  return gate;
}
