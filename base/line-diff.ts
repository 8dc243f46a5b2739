/** Past so many differing lines, what lies between the common start and end counts as replaced. */
const MAX_EDITS = 2000;

type Pair = [before: number, after: number];

/** Myers' greedy search for the longest common subsequence. Each round keeps how far it got on every diagonal. */
function commonPairs(before: string[], after: string[]): Pair[] {
  const rounds: Int32Array[] = [];
  const reached = (edits: number, diagonal: number): number => rounds[edits]?.[diagonal + edits] ?? -1;
  const cameFrom = (edits: number, diagonal: number): number =>
    reached(edits - 1, diagonal - 1) < reached(edits - 1, diagonal + 1) ? diagonal + 1 : diagonal - 1;
  const startOf = (edits: number, diagonal: number): number =>
    Math.max(reached(edits - 1, diagonal - 1) + 1, reached(edits - 1, diagonal + 1));

  function walkBack(lastRound: number, lastDiagonal: number): Pair[] {
    const pairs: Pair[] = [];
    for (let [edits, diagonal] = [lastRound, lastDiagonal]; edits >= 0; diagonal = cameFrom(edits--, diagonal)) {
      for (let at = reached(edits, diagonal) - 1; at >= startOf(edits, diagonal); at--) pairs.push([at, at - diagonal]);
    }
    return pairs;
  }

  for (let edits = 0; edits <= MAX_EDITS; edits++) {
    const round = new Int32Array(2 * edits + 1);
    rounds.push(round);
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      let at = startOf(edits, diagonal);
      while (at < before.length && before[at] === after[at - diagonal]) at++;
      round[diagonal + edits] = at;
      if (at >= before.length && at - diagonal >= after.length) return walkBack(edits, diagonal);
    }
  }
  return [];
}

/** For each line of `after`, the index of the line of `before` that it keeps, or -1. Indentation is no difference. */
export function keptLines(before: string[], after: string[]): number[] {
  const [old, now] = [before.map((line) => line.trim()), after.map((line) => line.trim())];
  const kept = now.map(() => -1);
  let [start, oldEnd, end] = [0, old.length, now.length];
  for (; start < oldEnd && start < end && old[start] === now[start]; start++) kept[start] = start;
  while (start < oldEnd && start < end && old[oldEnd - 1] === now[end - 1]) kept[--end] = --oldEnd;
  if (start === oldEnd || start === end) return kept;
  for (const [from, to] of commonPairs(old.slice(start, oldEnd), now.slice(start, end)))
    kept[start + to] = start + from;
  return kept;
}
