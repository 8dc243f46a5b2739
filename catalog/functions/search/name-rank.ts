import { nameDistance } from '../../../base/near-names.js';
import { escapePattern } from '../../../base/text.js';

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

const MIN_LENGTH_FOR_SLIPS = 4;

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '') || name;

/** Ranks a function's own name. Infinity is no match. */
export function nameRanker(wanted: string, exactOnly?: boolean): (candidate: string) => number {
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

/**
 * Quick tests for text that may hold a matching name, from the narrowest: it holds the name; it holds the name but for
 * slips within its start, its middle or its end; it is any text.
 */
export function namePatterns(wanted: string): RegExp[] {
  const letters = [...fold(wanted)].map(escapePattern);
  const part = (from: number, to: number): string =>
    letters.slice(Math.round(from * letters.length), Math.round(to * letters.length)).join('[_-]?');
  const loose = `${part(0, 0.6)}|${part(0.4, 1)}|${part(0, 0.3)}[\\w$]*${part(0.7, 1)}`;
  const sources = letters.length < MIN_LENGTH_FOR_SLIPS ? [part(0, 1)] : [part(0, 1), loose];
  return [...sources, '.'].map((source) => new RegExp(source, 'i'));
}
