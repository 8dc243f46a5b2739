import { DAY_MS } from '../../../state/audit-reader/day-files.js';
import { entryOf } from './tally.js';

export type Unit = 'hour' | 'day' | 'week' | 'month' | 'year';

export interface Bucket {
  start: string;
  calls: number;
  denials: number;
  /** Each denial under its first gate, so that these add up to `denials`. */
  byGate: Record<string, number>;
}

export interface OverTimeSummary {
  unit: Unit;
  buckets: Bucket[];
}

interface Slice {
  calls: number;
  denials: Map<string, number>;
}

// Every time zone's hours start on a quarter hour.
const SLICE_MS = 15 * 60_000;
const LONGEST_SPAN_DAYS: [Unit, number][] = [
  ['hour', 2],
  ['day', 62],
  ['week', 420],
  ['month', 1800],
];

/** The local start of the unit that holds `time`, or of the one `ahead` of it. Weeks start on Monday. */
function startOf(unit: Unit, time: number, ahead: number = 0): number {
  const date = new Date(time);
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  if (unit === 'hour') return time - (time % 60_000) - date.getMinutes() * 60_000 + ahead * 3_600_000;
  if (unit === 'day') return new Date(year, month, day + ahead).getTime();
  if (unit === 'week') return new Date(year, month, day - ((date.getDay() + 6) % 7) + 7 * ahead).getTime();
  return (unit === 'month' ? new Date(year, month + ahead) : new Date(year + ahead, 0)).getTime();
}

export class OverTime {
  readonly #slices = new Map<number, Slice>();

  addCall(at: number, deniedBy: string | undefined): void {
    const slice = entryOf(this.#slices, Math.floor(at / SLICE_MS), () => ({ calls: 0, denials: new Map() }));
    slice.calls++;
    if (deniedBy !== undefined) slice.denials.set(deniedBy, (slice.denials.get(deniedBy) ?? 0) + 1);
  }

  summary(): OverTimeSummary {
    const slices = [...this.#slices]
      .map(([index, slice]) => ({ at: index * SLICE_MS, ...slice }))
      .sort((a, b) => a.at - b.at);
    const [first, last] = [slices[0]?.at ?? 0, slices.at(-1)?.at ?? -Infinity];
    const unit = LONGEST_SPAN_DAYS.find(([, days]) => last - first <= days * DAY_MS)?.[0] ?? 'year';
    const buckets: Bucket[] = [];
    for (let start = startOf(unit, first), index = 0; start <= last; start = startOf(unit, start, 1)) {
      const end = startOf(unit, start, 1);
      const byGate = new Map<string, number>();
      let [calls, denials] = [0, 0];
      for (let slice = slices[index]; slice && slice.at < end; slice = slices[++index]) {
        calls += slice.calls;
        for (const [gate, count] of slice.denials) {
          byGate.set(gate, (byGate.get(gate) ?? 0) + count);
          denials += count;
        }
      }
      buckets.push({ start: new Date(start).toISOString(), calls, denials, byGate: Object.fromEntries(byGate) });
    }
    return { unit, buckets };
  }
}
