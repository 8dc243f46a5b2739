import { MAX_DEPTH, tooDeep, withinCount, withinSize } from '../limits.js';
import { HOLE } from '../values.js';

const MAX_SEQUENCE = 1000;

/** `1..3` or `a..c`. A long run of numbers can't spell a command or leave its folder, so one hole stands for it. */
function sequence(body: string): string[] | undefined {
  const [, first, last = '', step] =
    /^(-?\d+(?=\.\.-?\d)|[a-z](?=\.\.[a-z]))\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?$/i.exec(body) ?? [];
  if (first === undefined) return undefined;
  const letters = /[a-z]/i.test(first);
  const [from, to] = letters ? [first.charCodeAt(0), last.charCodeAt(0)] : [Number(first), Number(last)];
  const stride = (Number(step) || 1) * (to < from ? -1 : 1);
  const length = Math.floor((to - from) / stride) + 1;
  if (!(length <= MAX_SEQUENCE)) return [HOLE];
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length }, (_, i) =>
    letters ? String.fromCharCode(from + i * stride) : String(from + i * stride).padStart(width, '0'),
  );
}

/** The first group that expands: where it lies, and its choices. */
function firstGroup(text: string): { start: number; end: number; choices: string[] } | undefined {
  const open: { start: number; commas: number[] }[] = [];
  let found;
  for (const { 0: token, index } of text.matchAll(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"|\$\{[^}]*\}|\$\([^)]*\)|[{,}]/gs)) {
    if (token === '{') open.push({ start: index, commas: [] });
    else if (token === ',') open.at(-1)?.commas.push(index);
    const group = token === '}' ? open.pop() : undefined;
    if (!group || (found && found.start < group.start)) continue;
    const cuts = [group.start, ...group.commas];
    const parts = cuts.map((cut, i) => text.slice(cut + 1, cuts[i + 1] ?? index));
    const choices = parts.length > 1 ? parts : sequence(parts.join(''));
    if (choices) found = { start: group.start, end: index + 1, choices };
  }
  return found;
}

/** Brace expansion works on the word as typed, before anything else. */
export function expandBraces(text: string, depth: number = 0): string[] {
  const group = firstGroup(text);
  if (!group) return [text];
  if (depth > MAX_DEPTH) throw tooDeep();
  const middles = group.choices.flatMap((choice) => expandBraces(choice, depth + 1));
  const ends = expandBraces(text.slice(group.end), depth + 1);
  withinCount(middles, middles.length * ends.length);
  let all = '';
  return middles.flatMap((middle) =>
    ends.map((end) => {
      const word = text.slice(0, group.start) + middle + end;
      all = withinSize(all + word);
      return word;
    }),
  );
}
