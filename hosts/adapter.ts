import type { HostName } from './settings/host-files.js';
import type { LineRange } from '../engine/contract/actions.js';
import type { CallResult, GateEvent, Judgement } from '../engine/contract/event.js';

export type Payload = Record<string, unknown>;

export interface HostResult extends CallResult {
  /** The lines that a read tool really showed, or `false` if it showed none. */
  shown?: LineRange | false;
}

/** A hook event in neutral terms, before its tool is turned into actions. */
export interface HostCall extends Pick<GateEvent, 'phase' | 'compacted' | 'session' | 'subagent' | 'callId'> {
  tool?: string;
  input?: unknown;
  /** As the host spells them. */
  cwd?: string;
  roots?: string[];
  result?: HostResult;
}

/** Event names with the entries to add under `hooks`, and any keys that the file needs beside it. */
export type Registration = { hooks: Record<string, Payload[]> } & Payload;

export interface Adapter {
  name: HostName;
  /** The host drops text sent before a tool runs. */
  adviceComesLate?: boolean;
  /** Its read tool never shows a range to hooks. */
  hidesReadRange?: boolean;
  /** Undefined for an event that needs no judging. Throws if the payload lacks what every event has. */
  decode(payload: Payload): HostCall | undefined;
  encode(judgement: Judgement, payload: Payload, call: HostCall | undefined): Payload;
  /** The hooks that run `command`. */
  register(command: string): Registration;
  /** The command for a committed file, which must find the launcher without an absolute path. */
  projectCommand: string;
  /** What the person must do before the host runs a project's hooks. */
  trustStep: string;
  /** Set if the host loads no project hooks when started in a subfolder. */
  subfolderLimit?: string;
}

/** Longer than our own deadline, since a host that times a hook out lets the call run. */
export const TIMEOUT_SECONDS = 10;
