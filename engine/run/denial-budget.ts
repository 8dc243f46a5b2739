import type { Journal } from '../../state/journal.js';

const BATCH_MS = 2000;
// A host that reused its call ids would otherwise keep a gate closed for good.
const SECOND_DELIVERY_MS = 60_000;

export interface Attempt {
  call: string;
  input: string;
  /** The same for calls that write the same files, or else read and run the same things. */
  subject: string;
  time: number;
}

type BudgetFact = Attempt | 'satisfied' | 'released';

const isSecondDelivery = (earlier: Attempt, later: Attempt): boolean =>
  earlier.call === later.call && earlier.input === later.input && later.time - earlier.time < SECOND_DELIVERY_MS;

/** Worked out from the whole list each time, so hooks that ran at the same moment agree on it afterwards. */
function countDenials(denials: Attempt[]): number {
  let count = 0;
  let lastCounted = -Infinity;
  const seen: Attempt[] = [];
  for (const denial of denials) {
    if (seen.some((earlier) => isSecondDelivery(earlier, denial))) continue;
    const isRetry = seen.some(({ input }) => input === denial.input);
    seen.push(denial);
    if (!isRetry && Math.abs(denial.time - lastCounted) < BATCH_MS) continue;
    count++;
    lastCounted = denial.time;
  }
  return count;
}

/** MAX_DENY for one agent and one gate. */
export class DenialBudget {
  private readonly key: string;

  constructor(
    private readonly journal: Journal,
    gateId: string,
  ) {
    this.key = `denials ${gateId}`;
  }

  private history(): { denials: Attempt[]; released: boolean } {
    const denials: Attempt[] = [];
    let released = false;
    for (const value of this.journal.newestFirst<BudgetFact>(this.key)) {
      if (value === 'satisfied') break;
      if (value === 'released') released = true;
      else denials.unshift(value);
    }
    return { denials, released };
  }

  /** The counted denials since the gate was last satisfied. */
  state(): { count: number; released: boolean } {
    const { denials, released } = this.history();
    return { count: countDenials(denials), released };
  }

  /** What becomes of a call that the gate objects to. `release` happens once; after it the gate is `open`. */
  spend(attempt: Attempt, maxDeny: number): 'deny' | 'release' | 'open' {
    const { denials, released } = this.history();
    if (denials.some((earlier) => isSecondDelivery(earlier, attempt))) return 'deny';
    if (released) return 'open';
    const isSpent = countDenials(denials) >= maxDeny;
    this.journal.add(this.key, isSpent ? 'released' : attempt);
    return isSpent ? 'release' : 'deny';
  }

  /** The gate passed a call. The count restarts if it says that it is satisfied, or now passes what it last denied. */
  passed(attempt: Attempt, isSatisfied: boolean): void {
    const newest = this.journal.last<BudgetFact>(this.key);
    if (typeof newest !== 'object' || !(isSatisfied || newest.subject === attempt.subject)) return;
    if (!this.history().released) this.journal.add(this.key, 'satisfied');
  }
}
