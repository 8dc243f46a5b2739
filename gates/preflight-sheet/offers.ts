import { linesOf } from '../../base/line-changes.js';
import { keptLines } from '../../base/line-diff.js';
import { clip, MIB, readText } from '../../base/text.js';
import { dryLine } from '../../catalog/functions/outline.js';
import type { Write } from '../../engine/contract/actions.js';
import { resultingText } from '../../engine/contract/resulting-text.js';
import type { NewFacts } from '../../engine/contract/verdict.js';
import type { Context } from './review.js';

const OFFERED = 3;
const SEARCH_MS = 1500;
/** Left to the gates that come after this one. */
const SPARE_MS = 1000;
const MAX_TEXT_LENGTH = 40_000;
const MAX_REMARK_LENGTH = 110;
/** In warn mode and after a release, an agent may go on without a sheet. It doesn't pay for a search at every write. */
const MAX_SEARCHES = 8;

export const SEARCHES = 'searches since the last pass';

export interface Offers {
  /** DRY lines, each with its signature, so that they count as shown. */
  lines: string[];
  cutShort?: string;
  facts?: NewFacts;
}

// The runner may ask again about the same call.
const offered = new WeakMap<Write, Promise<Offers>>();

/** The lines that the write adds or, if it only takes some out, what is left. */
function textOf(write: Write): string | undefined {
  const [old, result] = [readText(write.source ?? write.path, MIB).text ?? '', resultingText(write)];
  if (result === undefined) return write.edits?.map(({ replacement }) => replacement).join('\n') ?? old;
  const lines = linesOf(result);
  const kept = keptLines(linesOf(old), lines);
  const added = lines.filter((_, at) => kept[at] === -1).join('\n');
  return /\w{3}/.test(added) ? added : result;
}

async function search({ project, agent, timeLeft: hookTimeLeft }: Context, write: Write): Promise<Offers> {
  const searches = agent.facts.last<number>(SEARCHES) ?? 0;
  const text = searches < MAX_SEARCHES && textOf(write)?.slice(0, MAX_TEXT_LENGTH);
  if (!text || !/\w{3}/.test(text)) return { lines: [] };
  const deadline = performance.now() + SEARCH_MS;
  const timeLeft = (): number => Math.min(hookTimeLeft() - SPARE_MS, deadline - performance.now());
  const { closestTo } = await import('../../catalog/functions/catalog.lazy.js');
  const { root, stateDir } = project;
  const { candidates, cutShort } = await closestTo(
    { root, stateDir, timeLeft },
    text,
    write.file ?? '',
    3 * OFFERED,
    hookTimeLeft,
  );
  const isOwn = await Promise.all(candidates.map((await import('./own-work.lazy.js')).ownWorkOf(agent, project)));
  const lines = candidates
    .filter((_, at) => !isOwn[at])
    .slice(0, OFFERED)
    .map(({ file, name, signature, summary }) => {
      const remark = clip([signature, summary].filter(Boolean).join(' - '), MAX_REMARK_LENGTH);
      return `${dryLine(file, name)}  # ${remark || name}`;
    });
  return { lines, cutShort, facts: { [SEARCHES]: searches + 1 } };
}

/** The functions closest to what the call writes to one of `files`. */
export async function offersFor(context: Context, files: string[]): Promise<Offers> {
  const writes = context.allWrites.filter(({ change, file = '' }) => change === 'write' && files.includes(file));
  const write = writes.find(({ content, edits }) => content ?? edits) ?? writes.find(({ formatter }) => !formatter);
  if (!write) return { lines: [] };
  const offers = offered.get(write) ?? search(context, write);
  offered.set(write, offers);
  return offers;
}

export const offerText = ({ lines }: Offers): string[] =>
  lines.length > 0 ? [`Closest to what you are writing, ready to paste:\n${lines.join('\n')}`] : [];
