// What the checks of a sheet's lines are given, and what they find.
import type { GlobSet } from '../../base/globs.js';
import type { Agent, Project } from '../../engine/contract/gate.js';
import type { Claim, NewFacts } from '../../engine/contract/verdict.js';
import type { Target } from './needs.js';
import type { SheetOptions } from './options.js';
import type { Passage } from './passages.js';

// Enough for one more source file of the largest size.
export const TIME_FOR_ONE_CLAIM_MS = 700;

export interface Check {
  project: Pick<Project, 'root' | 'stateDir' | 'show'>;
  options: SheetOptions;
  /** The sheet needs a card from one of these. */
  hubs: string[];
  /** With none, the sheet is checked for what every write needs. */
  targets: Target[];
  /** Whether a claim was verified earlier. It then stays so, since renaming the function may be the very task. */
  wasVerified(key: string): boolean;
  /** For `requireRead`: the agents whose reading counts. With none, nothing has to be read. */
  readers: Agent[];
  timeLeft(): number;
}

export interface Findings {
  problems: string[];
  /** What the agent has yet to be shown. */
  unseen: Passage[];
  /** The write needs a true DRY line, and the sheet has none or a false one. */
  lacksDry?: boolean;
  /** Why the search for a false line's hints may have missed something. */
  cutShort?: string;
  /** The claims that were verified just now, as facts. */
  verified: NewFacts;
  /** The same for the log, with the `none - <reason>` lines that were accepted. */
  claims: Claim[];
  /** For `cardPaths`: the `Paths:` of the cards that were accepted, and of all the hub's cards. */
  cardPaths?: { accepted: GlobSet[]; all: GlobSet[] };
}

export const noFindings = (): Findings => ({ problems: [], unseen: [], verified: {}, claims: [] });

export const holds = ({ problems, unseen }: Findings): boolean => problems.length + unseen.length === 0;

export const asksReading = ({ options, readers }: Check): boolean => options.requireRead && readers.length > 0;

/** The key under which a verified claim is noted as read too. */
export const readKey = (key: string): string => `read ${key}`;

export const wasRead = (check: Check, key: string): boolean =>
  !asksReading(check) || check.readers.some(({ facts }) => facts.last(readKey(key)) === true);

export function noneProblem(label: string, reason: string, form: string, { options }: Check): string | undefined {
  if (!options.allowNone) return `${label} can't be "none" here. Write ${form}`;
  return reason ? undefined : `"${label}: none" needs its reason. Write ${label}: none - <reason>`;
}

export const cardKey = (hub: string, value: string): string => `CARD ${hub} :: ${value}`;
