export const AUDIT_VERSION = 1;

/**
 * - `attempt`: the gates let a call through; nothing is known yet of its result
 * - `allow`, `fail`: the host reported that the call succeeded or failed
 * - `deny`, `warn`: a gate stopped the call or sent the agent back, or would have, or told the agent of a fault
 * - `unlock`: MAX_DENY released a gate
 * - `off`: HOOKS_OFF let a call through unjudged, or someone threw the switch
 * - `event`: no tool call: a session started or was compacted, the host loaded a file, a turn ended, or the switch
 *   went back on
 */
export const OUTCOMES = ['attempt', 'allow', 'deny', 'fail', 'warn', 'unlock', 'off', 'event'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const PHASES = ['start', 'compact', 'loaded', 'before', 'after', 'finish', 'switch'] as const;
export type AuditPhase = (typeof PHASES)[number];

/** An action without file contents. `path` is relative to the project root, or absolute outside it. */
export type LoggedAction =
  | {
      kind: 'read';
      path: string;
      via: 'tool' | 'shell';
      range?: { from: number; to?: number };
      rangeHidden?: boolean;
      uncertain?: boolean;
      found?: { from: number; to?: number }[];
    }
  | {
      kind: 'write';
      path: string;
      change: 'write' | 'delete' | 'mkdir';
      recursive?: boolean;
      formatter?: boolean;
      created?: boolean;
    }
  | { kind: 'run'; program: string; args: (string | null)[]; carrier?: boolean }
  | { kind: 'unknown'; cause: string; detail: string };

export interface GateFinding {
  gate: string;
  reason: string;
}

/** A function that a write adds, and the existing ones that a gate showed for it, each as `<file> :: <name>`. */
export interface LoggedHint {
  gate: string;
  file: string;
  name: string;
  candidates: string[];
  /** `new` or `ignored`, once the agent has kept its function with a NEW line or a comment. */
  answer?: string;
}

/** A line of a sheet that a gate accepted, with tokens masked. A `none` line has a reason and no target. */
export interface LoggedClaim {
  gate: string;
  label: string;
  target?: string;
  reason?: string;
}

/** One line of `<stateDir>/audit/<UTC day>.jsonl`. */
export interface AuditRecord {
  v: number;
  time: string;
  /** The agent's id: `<session>`, or `<session>-<agent>` for a subagent. */
  session: string;
  /** A subagent's parent session. */
  parent?: string;
  host: string;
  /** Git's name for the linked worktree that the record comes from. */
  checkout?: string;
  /** The same before and after one call. */
  call: string | null;
  tool: string | null;
  phase: AuditPhase;
  outcome: Outcome;
  /** For a denial by several gates, the first; `findings` has them all. */
  gate: string | null;
  reason: string | null;
  source: 'agent' | 'probe';
  findings?: GateFinding[];
  /**
   * A digest of the call's input. Records that agree in this and in `session`, `call`, `phase`, `outcome`, `gate` and
   * `reason` are one call delivered twice.
   */
  input?: string;
  /** A shell call's command line, with tokens masked and heredoc bodies dropped. */
  command?: string;
  actions?: LoggedAction[];
  /** `command` or `actions` was too long to log whole. */
  truncated?: boolean;
  /** A shell call's exit status, where the host gives it. */
  exit?: number;
  /** With reason `changed-past-gate`: the guarded files that a script changed while a gate was closed. */
  changed?: string[];
  hints?: LoggedHint[];
  /** Each is logged once for an agent. */
  claims?: LoggedClaim[];
  /** The gates whose search may have missed something, and why. */
  cutShort?: GateFinding[];
  /** From the start of the hook's process to its reply. */
  ms?: number;
  /** With phase `switch` (reason `switch-off` or `switch-on`): who threw it, why and until when. */
  by?: string;
  note?: string;
  until?: string;
}

export const auditFolder = (stateDir: string): string => `${stateDir}/audit`;

export const MAX_LOGGED_ACTIONS = 50;
export const MAX_LOGGED_HINTS = 20;
export const MAX_LOGGED_CLAIMS = 50;
/** Of one `run` action, its program included. */
export const MAX_LOGGED_WORDS = 24;
