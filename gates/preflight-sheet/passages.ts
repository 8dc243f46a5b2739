import type { Agent, GateContext } from '../../engine/contract/gate.js';
import { unseenText } from '../../engine/contract/line-ranges.js';
import type { NextStep, Quote } from '../../engine/contract/verdict.js';
import { readCall, readsOf } from '../shared/read-steps.js';

/** Of a longer declaration or card, the start says what it is for. */
const MAX_LINES = 200;
const MAX_PASSAGES = 8;
const MESSAGE_LENGTH = 1200;
/** So little is quoted even in a message that is long already, since the call to read it would be no shorter. */
const ALWAYS_QUOTED = 240;
const MAX_QUOTED = 800;

/** A declaration or a card's section. */
export interface Passage {
  /** Its name in a message. */
  name: string;
  path: string;
  range: { from: number; to: number };
  /** The whole file. */
  lines: string[];
}

export interface Presentation {
  /** One for each passage. */
  texts: string[];
  steps: NextStep[];
  quotes: Quote[];
}

export const passageOf = (name: string, path: string, lines: string[], from: number, to: number): Passage => ({
  name,
  path,
  lines,
  range: { from, to: Math.min(to, from + MAX_LINES - 1) },
});

export const wasShown = ({ path, range, lines }: Passage, readers: Agent[]): boolean =>
  readers.some((agent) => unseenText([range], agent.unseenLines(path), lines).length === 0);

/** Gives the call that reads each passage. With `otherText`, the rest of a denial, it quotes those that there is room for. */
export function present(context: GateContext<unknown>, passages: Passage[], otherText?: string): Presentation {
  const shown: Presentation = { texts: [], steps: [], quotes: [] };
  const distinct = [...new Map(passages.map((each) => [`${each.path} ${each.range.from}`, each])).values()];
  let room = MESSAGE_LENGTH - (otherText?.length ?? 0);
  for (const [index, { name, path, range, lines }] of distinct.entries()) {
    const text = lines.slice(range.from - 1, range.to).join('\n');
    const place = `${context.project.show(path)}, lines ${range.from}-${range.to}`;
    const quote = `This is ${name} (${place}), which now counts as read:\n${text}`;
    const isShort = text.length <= ALWAYS_QUOTED || (text.length <= MAX_QUOTED && quote.length <= room);
    if (otherText !== undefined && isShort && index < MAX_PASSAGES) {
      shown.texts.push(quote);
      shown.quotes.push({ path, range });
    } else {
      const reads = readsOf(path, [range], lines);
      shown.steps.push(...reads);
      const calls = reads.map((read) => readCall(context, read)).join('\n');
      shown.texts.push(index < MAX_PASSAGES ? `Read ${name}: ${calls}` : `Read ${name} (${place}).`);
    }
    room -= shown.texts.at(-1)?.length ?? 0;
  }
  return shown;
}
