import type { HookRun } from '../log/hook-runs.js';
import { entryOf } from './tally.js';

interface Percentiles {
  runs: number;
  p50: number;
  p95: number;
  p99: number;
  max: number;
}

export interface LatencySummary extends Percentiles {
  hosts: (Percentiles & { host: string })[];
}

/** Runs by their time in tenths of a millisecond. A hook ends within seconds, which bounds its size. */
type Histogram = Map<number, number>;

function percentiles(histogram: Histogram): Percentiles {
  const sorted = [...histogram].sort(([a], [b]) => a - b);
  const runs = sorted.reduce((sum, [, count]) => sum + count, 0);
  const at = (percent: number): number => {
    let left = Math.ceil((runs * percent) / 100);
    return (sorted.find(([, count]) => (left -= count) <= 0)?.[0] ?? 0) / 10;
  };
  return { runs, p50: at(50), p95: at(95), p99: at(99), max: at(100) };
}

export class Latency {
  readonly #all: Histogram = new Map();
  readonly #byHost = new Map<string, Histogram>();

  add({ main: { ms, host } }: HookRun): void {
    if (ms === undefined) return;
    const tenths = Math.round(ms * 10);
    for (const histogram of [this.#all, entryOf(this.#byHost, host, (): Histogram => new Map())]) {
      histogram.set(tenths, (histogram.get(tenths) ?? 0) + 1);
    }
  }

  summary(): LatencySummary | null {
    const hosts = [...this.#byHost]
      .map(([host, histogram]) => ({ host, ...percentiles(histogram) }))
      .sort((a, b) => b.runs - a.runs);
    return hosts.length > 0 ? { ...percentiles(this.#all), hosts } : null;
  }
}
