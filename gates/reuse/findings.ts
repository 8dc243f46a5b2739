import type { Additions, CutShort, Resemblance, Sensitivity } from '../../catalog/functions/catalog.lazy.js';
import type { Hint } from '../../engine/contract/verdict.js';
import { ignoreLacksReason, ignoreReason } from '../shared/ignore-comments.js';
import { newLineFor, type NewLine } from './new-lines.js';

export interface ReuseFinding extends Resemblance {
  /** Set if the writer keeps the function on purpose. */
  waiver?: { answer: NonNullable<Hint['answer']>; reason: string };
  /** Why an attempt at a waiver doesn't count, as a sentence. */
  fault?: string;
}

// The runner may ask again about the same call, when the search's time is over.
const searched = new WeakMap<
  Additions,
  Partial<Record<Sensitivity, { findings: Resemblance[]; cutShort?: CutShort }>>
>();

export const newLineLacksReason = (name: string): string => `The NEW line for ${name} needs a reason after the name.`;

function waiverOf({ added }: Resemblance, all: Additions['added'], lines: NewLine[]): Partial<ReuseFinding> {
  const [ignored, line] = [ignoreReason('reuse', added, all), newLineFor(added.name, lines)];
  if (ignored) return { waiver: { answer: 'ignored', reason: ignored } };
  if (line?.reason) return { waiver: { answer: 'new', reason: line.reason } };
  if (line) return { fault: newLineLacksReason(added.name) };
  if (ignored !== undefined) return { fault: ignoreLacksReason('reuse') };
  const near = lines.find(({ name }) => name.toLowerCase() === added.name.toLowerCase());
  return near ? { fault: `The NEW line for ${near.name} must spell it ${added.name}.` } : {};
}

/** Which added functions resemble which existing ones, and which of them are waived. It needs no session. */
export async function reuseFindings(
  additions: Additions,
  sensitivity: Sensitivity,
  newLines: NewLine[] = [],
): Promise<{ findings: ReuseFinding[]; cutShort?: CutShort }> {
  const { similarFunctions } = await import('../../catalog/functions/catalog.lazy.js');
  const known = searched.get(additions) ?? {};
  searched.set(additions, known);
  const { findings, cutShort } = (known[sensitivity] ??= similarFunctions(additions, sensitivity));
  return { findings: findings.map((each) => ({ ...each, ...waiverOf(each, additions.added, newLines) })), cutShort };
}

export const hintOf = ({ added: { file, name }, candidates, waiver }: ReuseFinding): Hint => ({
  file,
  name,
  candidates: candidates.map((each) => `${each.file} :: ${each.name}`),
  answer: waiver?.answer,
});
