import type { LineRange } from '../engine/contract/actions.js';
import type { Decision } from '../engine/contract/decision.js';
import type { CallResult, GateEvent } from '../engine/contract/event.js';
import type { Host } from '../engine/contract/host.js';
import type { Moment, Reply } from './play/requests.js';

export type Payload = Record<string, unknown>;

export interface HostResult extends CallResult {
  /** The lines that a read tool really showed, or `false` if it showed none. */
  shown?: LineRange | false;
}

/** A hook event in neutral terms, before its tool is turned into actions. */
export interface HostCall extends Pick<
  GateEvent,
  'phase' | 'compacted' | 'session' | 'subagent' | 'callId' | 'turnEnd'
> {
  tool?: string;
  input?: unknown;
  /** As the host spells them. */
  cwd?: string;
  roots?: string[];
  result?: HostResult;
}

/** Event names with the entries to add under `hooks`, and any keys that the file needs beside it. */
export type Registration = { hooks: Record<string, Payload[]> } & Payload;

/** Where a host keeps its hooks. Paths are relative to the project or to the home folder. */
export interface HostFiles {
  project: string;
  user: string;
  /** An environment variable that moves the first folder of `user`. */
  homeVariable?: string;
  /** Project files whose settings overrule those in `project`, the strongest first. Each is JSON or TOML. */
  local?: string[];
  /** The same for `user`. */
  personal?: string[];
  /** It loads hooks from every JSON file beside `project` and `user`. */
  wholeFolder?: boolean;
  /** For a host with plugins and no hooks: our plugin that runs the hooks, relative to their file, and its source in the package. */
  bridge?: { file: string; shipped: string };
}

/** A setting that turns our hooks off without touching their entries. */
export interface HookSwitch {
  /** As a message names it. */
  name: string;
  /** False if these settings turn the hooks on outright, which overrules weaker files. */
  isOff(settings: Payload): boolean | undefined;
  /** Registered hooks still run, so only `self-protect` minds it. */
  onlyWeakens?: boolean;
  /** The arguments with which the host's own program turns the hooks off. */
  thrownBy?: RegExp;
}

/** On Windows, `sh` is Git Bash. */
export type HookShell = 'sh' | 'PowerShell' | 'cmd';

/** All that is known of one host. */
export interface Adapter extends Host {
  files: HostFiles;
  switches?: HookSwitch[];
  /** Files and folders that show that a project uses this host. */
  signs: string[];
  /** Whether these settings load our hooks as a plugin. */
  enablesPlugin?(settings: Payload): boolean;
  /** Undefined for an event that needs no judging. Throws if the payload lacks what every event has. */
  decode(payload: Payload): HostCall | undefined;
  encode(decision: Decision, payload: Payload, call: HostCall | undefined): Payload;
  /** The hooks that run `command`. */
  register(command: string): Registration;
  /** Those of its events that an older registration lacks and works without, each with what is missed then. */
  optionalEvents?: Record<string, string>;
  /** The environment variable in which it tells a hook the project's folder. */
  projectVariable?: string;
  /** On Windows it runs hooks with the first of these that is installed. Elsewhere, with sh. */
  windowsShells: HookShell[];
  /** Another host whose registration it runs too, with its own shell. */
  alsoRuns?: string;
  /** What release 0.1.0 registered in a project, where that was not simply Node, the launcher and the host's name. */
  formerLine?: string;
  /** What the person must do before the host runs a project's hooks. */
  trustStep: string;
  /** Personal hooks need that step too. */
  distrustsPersonalHooks?: boolean;
  /** Set if the host loads no project hooks when started in a subfolder. */
  subfolderLimit?: string;
  /** For `doctor`, `probe` and the demo: what the host would send, and what it would make of our reply. */
  play: { payload(moment: Moment): Payload; readReply(reply: Payload): Reply };
}

/** Longer than our own deadline, since a host that times a hook out lets the call run. */
export const TIMEOUT_SECONDS = 10;

/** For `optionalEvents`. */
export const endOfTurnEvents = (...events: string[]): Record<string, string> =>
  Object.fromEntries(events.map((event) => [event, "an agent's changes are not checked at the end of its turn"]));
