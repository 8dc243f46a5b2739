import type { GateKind, Mode } from './gate.js';
import type { Verdict, VerdictDetails } from './verdict.js';

/** A message for the person. */
export interface Notice {
  text: string;
  /** It is left out where the model would see it too: the model knows already, or must not know. */
  personOnly?: boolean;
}

/** One gate's verdict on its way through the runner, which may turn a `deny` into `warn` or `released`. */
export interface GateResult extends Omit<VerdictDetails, 'notice'> {
  gate: string;
  kind: GateKind;
  mode: Mode;
  decision: Verdict['decision'] | 'warn' | 'released';
  message?: string;
  command?: string;
  satisfied?: boolean;
  notices: Notice[];
  /** A prohibition denies the call, so this denial is neither shown nor counted. */
  overruled?: boolean;
  /** The agent has had this warning in full, so it is only reminded. */
  repeated?: boolean;
  /** MAX_DENY opened the gate at this very call. */
  justReleased?: boolean;
  /** The files that a script changed while the gate was closed. */
  changed?: string[];
}

/** The reason in the result of a gate that crashed. */
export const GATE_FAILED = 'gate-failed';

export const resultOf = (
  speaker: Pick<GateResult, 'gate' | 'kind' | 'mode'>,
  { notice, ...verdict }: Verdict,
): GateResult => ({ ...verdict, ...speaker, notices: notice ? [{ text: notice }] : [] });

export const stopsCall = ({ decision, overruled }: GateResult): boolean => decision === 'deny' && !overruled;

/** The runner's answer to one event, for an adapter to encode. */
export interface Decision {
  /** For the model. Present if the call must not run. */
  denial?: string;
  /** For the model. */
  advice?: string;
  notices: Notice[];
  /** The command line to run instead. */
  command?: string;
  gates: GateResult[];
}
