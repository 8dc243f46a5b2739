import type { LineRange } from './actions.js';

/** JSON values by key, added to the agent's journal. `null` clears a key. */
export type NewFacts = Record<string, unknown>;

/** A file that the runner writes for a gate. */
export type FileSave =
  /** A new file that only the user can read. Files in its folder older than `pruneAfterMs` are removed. */
  | { path: string; content: string; pruneAfterMs?: number }
  /** Read, changed and replaced under a lock. Returning undefined leaves the file alone. */
  | { path: string; update(current: string | undefined): string | undefined };

/** Something that a denial tells the agent to do. `path` is absolute. */
export type NextStep = { kind: 'read'; path: string; range?: LineRange } | { kind: 'write'; path: string };

/** A function that a write adds, and the existing ones that the agent was pointed to. */
export interface Hint {
  /** Relative to the root. */
  file: string;
  name: string;
  /** Each as `<file> :: <name>`, best first. */
  candidates: string[];
  /** Set if the agent has answered it, with a NEW line, a `preflight-ignore` comment or a candidate. The message then leaves it out. */
  answer?: 'new' | 'ignored' | 'reused';
}

/** One fault of a finished change. */
export interface Finding {
  /** Absolute. */
  path: string;
  line?: number;
  /** What is wrong and how to mend it, for an agent and a reviewer alike. The file's name is put before it. */
  message: string;
  /** What it is about, such as a function's name. A file's subject is reported once, whichever gates object to it. */
  subject?: string;
  /** A step that only an agent can take, such as a line in its sheet. `verify` leaves it out. */
  step?: string;
}

/** A line of the agent's sheet that a gate accepted. */
export interface Claim {
  /** Such as `DRY`. */
  label: string;
  /** What the line names. A `none` line has only its reason. */
  target?: string;
  reason?: string;
}

/** Lines of a file that a message holds. `path` is absolute. */
export interface Quote {
  path: string;
  range: LineRange;
}

export interface VerdictDetails {
  /** A short code for the log, such as `deny-commit`. On a pass, it is logged too. */
  reason?: string;
  /** What the message asks for, as data. `doctor` follows these to prove that the gate can be passed. */
  steps?: NextStep[];
  /** For a finished change: the faults one by one. These are reported in place of the message. */
  findings?: Finding[];
  /** For a finished change: what a comment has excused, each with its reason as the message. `verify` lists them. */
  waivers?: Finding[];
  /** If the message reaches the agent, these lines count as shown. */
  quotes?: Quote[];
  /** Each is logged once for an agent, with any decision. */
  claims?: Claim[];
  /** After a call: the message says that this gate is open. The runner adds what the other gates still wait for. */
  saysOpen?: boolean;
  facts?: NewFacts;
  /** Recorded only if no gate denies the call. */
  factsIfAllowed?: NewFacts;
  saves?: FileSave[];
  /** Shown to the person, not to the model. */
  notice?: string;
  /** Why the gate's search may have missed something, such as `time`. It is logged with any decision. */
  cutShort?: string;
  /** The added functions that the verdict is about. They are logged. */
  hints?: Hint[];
  /** For built-in gates: the message for some of `hints`, so that it can leave out those that another gate has named. */
  messageFor?(hints: Hint[]): string;
}

export type Verdict = VerdictDetails &
  (
    | { decision: 'pass'; satisfied?: boolean }
    | { decision: 'advise'; message: string }
    | { decision: 'rewrite'; command: string }
    | { decision: 'deny'; message: string }
  );

export const pass = (details?: VerdictDetails): Verdict => ({ decision: 'pass', ...details });

/** A pass that says the gate's demand is met, which restarts its count of denials. */
export const satisfied = (details?: VerdictDetails): Verdict => ({ decision: 'pass', satisfied: true, ...details });

/** Lets the call through and tells the agent something. With a `reason`, it is logged as a warning. */
export const advise = (message: string, details?: VerdictDetails): Verdict => ({
  decision: 'advise',
  message,
  ...details,
});

/** Replaces a shell call's command line. */
export const rewrite = (command: string, details?: VerdictDetails): Verdict => ({
  decision: 'rewrite',
  command,
  ...details,
});

export const deny = (message: string, details?: VerdictDetails): Verdict => ({ decision: 'deny', message, ...details });

/** The verdict on a finished change: a denial with these findings, or a pass if there are none. */
export const objectTo = (findings: Finding[], { reason, ...details }: VerdictDetails = {}): Verdict =>
  findings.length > 0
    ? deny(findings.map(({ message }) => message).join('\n'), { ...details, reason, findings })
    : pass(details);
