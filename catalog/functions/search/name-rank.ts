import { nameDistance } from '../../../base/near-names.js';
import type { SourceTree } from '../claimed-file.js';
import { nameParts } from '../outline.js';
import type { OpenIndex } from '../search-index/open-index.js';

export interface FunctionQuery extends SourceTree {
  /** `name` or `Class.name`. */
  name: string;
  limit: number;
  /** Relative to the root. */
  folder: string;
  exactOnly?: boolean;
  /** Of names. Without it, git searches. */
  index?: OpenIndex;
}

// Lower ranks are better. The fractions only order equals.
export const RANK = {
  exact: 0,
  otherCase: 1,
  partial: 1000,
  near: 2000,
  otherOwner: 0.4,
  sideFile: 0.2,
  unexported: 0.1,
};

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '') || name;

/** Ranks a function's own name. Infinity is no match. */
export function nameRanker({ name, exactOnly }: FunctionQuery): (candidate: string) => number {
  const wanted = nameParts(name).at(-1) ?? name;
  const folded = fold(wanted);
  return (candidate) => {
    if (candidate === wanted) return RANK.exact;
    if (exactOnly) return Infinity;
    const other = fold(candidate);
    if (other === folded) return RANK.otherCase;
    if (other.includes(folded)) return RANK.partial + other.length - folded.length;
    // A short name such as `load` is part of too many longer ones to be what they meant.
    return other.length * 2 < folded.length ? Infinity : RANK.near + (nameDistance(folded, other) ?? Infinity);
  };
}
