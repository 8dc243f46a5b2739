import type { Segment } from '../index/segment.js';

export interface Place {
  segment: Segment;
  place: number;
  score: number;
}

/** The rarest terms come first, so in a very large project only the least telling are left out. */
const MAX_POSTINGS = 300_000;

/** The functions with the greatest worth in `terms`, best first. One that has many more terms than were asked for counts less. */
export function bestPlaces(segments: Segment[], terms: Map<number, number>, limit: number): Place[] {
  let budget = MAX_POSTINGS;
  const read = [...terms]
    .map(([term, worth]) => ({ term, worth, count: segments.reduce((sum, each) => sum + each.count(term), 0) }))
    .sort((a, b) => a.count - b.count)
    .filter(({ count }, place) => count > 0 && ((budget -= count) > 0 || place === 0));
  let best: Place[] = [];
  let least = 0;
  const trim = (): void => {
    best = best.sort((a, b) => b.score - a.score).slice(0, limit);
    least = best[limit - 1]?.score ?? 0;
  };
  for (const segment of segments) {
    const { functions } = segment.tables;
    const sums = new Float32Array(functions.length / 2);
    for (const { term, worth } of read) {
      const places = segment.postings(term);
      for (let i = 0; i < places.length; i++) (sums[places[i] as number] as number) += worth;
    }
    for (let place = 0; place < sums.length; place++) {
      if ((sums[place] as number) <= least || !segment.current[functions[2 * place] as number]) continue;
      const score =
        (sums[place] as number) / Math.max(1, (functions[2 * place + 1] as number) / Math.max(terms.size, 40)) ** 0.35;
      if (score > least && best.push({ segment, place, score }) > 4 * limit) trim();
    }
  }
  trim();
  return best;
}
