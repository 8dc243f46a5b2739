import type { AddedFunction } from '../../catalog/functions/catalog.lazy.js';
import { isPlaceholder } from '../preflight-sheet/parse.js';

// The gates, then a colon or a dash. The reason may start on the comment's next line.
const IGNORE = /^[ \t]*preflight-ignore:?[ \t]+(\w+(?:(?:, ?| and )\w+)*)[ \t]*(?:[:\uff1a\u2013\u2014-]+\s*(.*))?/gim;

/** Whether text can stand as the reason for a waiver. */
export const isReason = (text: string): boolean => /\p{L}/u.test(text) && !isPlaceholder(text);

/**
 * What `preflight-ignore <gate>: <reason>` says above the function, or above an added one around it.
 * Undefined if there is no such comment, and empty if it gives no reason, which waives nothing.
 */
export function ignoreReason(gate: string, found: AddedFunction, added: AddedFunction[]): string | undefined {
  const reasons = added
    .filter(({ file, line, endLine }) => file === found.file && line <= found.line && found.endLine <= endLine)
    .flatMap(({ comment }) => [...comment.matchAll(IGNORE)])
    .filter(([, gates = '']) => gates.toLowerCase().split(/\W+/).includes(gate))
    .map(([, , reason = '']) => (isReason(reason) && !reason.startsWith('preflight-ignore') ? reason.trim() : ''));
  return reasons.find(Boolean) ?? reasons[0];
}

export const ignoreLacksReason = (gate: string): string =>
  `A "preflight-ignore ${gate}" comment counts only with a reason after a colon.`;
