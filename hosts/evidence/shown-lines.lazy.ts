import { ancestors, resolvePath, statOf } from '../../base/paths.js';
import { KIB } from '../../base/text.js';
import type { LineRange, ReadAction } from '../../engine/contract/actions.js';
import type { PrintedWords } from '../../shell/printed-words.js';
import { outputLines, type OutputLine } from './output-lines.js';
import { Source } from './source.js';

// Each bound is a count, so that the same output always earns the same credit.
const MAX_OUTPUT = 256 * KIB;
const MAX_FILES = 100;
const MAX_PATHS_TRIED = 1000;
const MAX_FOLDERS = 12;
const MAX_PLACES_TRIED = 200;
/** Less text than this, such as `done` or `}`, says nothing about where it came from. */
const LEAST_TELLING_LENGTH = 8;

/** Lines of output that follow each other in a file too. */
interface Run {
  source: Source;
  numbers: number[];
  /** The index of the first line of output after it. */
  end: number;
  /** The output gives its first line's number. */
  numbered: boolean;
}

type Line = OutputLine<string>;

function runFrom(lines: Line[], start: number, source: Source, first: number): Omit<Run, 'numbered'> {
  const numbers = [first];
  let end = start + 1;
  for (let next = source.after(first); next && end < lines.length && lines[end]?.file === lines[start]?.file; end++) {
    const [readings, wanted] = [lines[end]?.readings ?? [], source.textAt(next)];
    if (readings.some(({ text }) => text === wanted)) {
      numbers.push(next);
      next = source.after(next);
    } else if (!readings.some(({ text }) => text === '')) break;
  }
  return { source, numbers, end };
}

/** The runs that could start at a line, the likeliest first among those of one length. */
function runsAt(lines: Line[], start: number, source: Source, firstLine: number): Run[] {
  const readings = (lines[start]?.readings ?? []).filter(({ text }) => text !== '');
  const exact = readings.find(({ text, number }) => number && source.textAt(number) === text)?.number;
  if (exact) return [{ ...runFrom(lines, start, source, exact), numbered: true }];
  const numbers = readings
    .flatMap(({ text, number }) => (number === undefined ? source.numbersOf(text) : []))
    .filter((number) => !source.seen.has(number));
  return [...numbers.filter((number) => number >= firstLine), ...numbers.filter((number) => number < firstLine)]
    .slice(0, MAX_PLACES_TRIED)
    .map((number) => ({ ...runFrom(lines, start, source, number), numbered: false }));
}

const weightOf = ({ numbers, numbered }: Run): number => numbers.length + (numbered ? 0.5 : 0);

/** Finds a path from each folder that the call has been in, and from the repository's root, as git gives them. */
function fileFinder(cwd: string, { folders, printed }: PrintedWords): (path: string) => string | undefined {
  const bases = new Set([cwd]);
  for (const word of [...folders, ...printed].slice(0, MAX_FOLDERS)) {
    const folder = [...bases]
      .reverse()
      .map((base) => resolvePath(base, word))
      .find((path) => statOf(path)?.isDirectory());
    if (folder) bases.add(folder);
  }
  // After a `cd`, a name means the file there. A folder that was searched only completes names that mean nothing else.
  const moved = [...bases].slice(0, folders.length + 1).reverse();
  const order = new Set([
    ...moved,
    ...bases,
    ...moved.flatMap((base) => ancestors(base).find((above) => statOf(`${above}/.git`)) ?? []),
  ]);
  const known = new Map<string, string | undefined>();
  return (word) => {
    if (!known.has(word) && known.size < MAX_PATHS_TRIED)
      known.set(
        word,
        [...order].map((base) => resolvePath(base, word)).find((path) => statOf(path)?.isFile()),
      );
    return known.get(word);
  };
}

/** The lines of files that `output` holds. A line of it counts for one file: the one that explains the longest run. */
export function findShownLines(
  output: string,
  cwd: string,
  words: PrintedWords,
  reads: ReadAction[],
): { path: string; ranges: LineRange[] }[] {
  const fileAt = fileFinder(cwd, words);
  const filesOf = (some: string[]): string[] => some.slice(0, MAX_FILES).flatMap((word) => fileAt(word) ?? []);
  const wasFound = new Set(reads.flatMap(({ path, found }) => (found ? resolvePath('/', path) : [])));
  const firstLines = new Map(reads.map(({ path, range }) => [resolvePath('/', path), range?.from ?? 1]));
  const printed = new Set([...firstLines.keys(), ...filesOf(words.printed)]);
  const named = [...new Set([...printed, ...filesOf(words.named)])]
    .sort((a, b) => Number(wasFound.has(a)) - Number(wasFound.has(b)))
    .slice(0, MAX_FILES);
  const sources = new Map<string, Source>();
  const sourceAt = (path: string): Source | undefined =>
    sources.get(path) ??
    (sources.size < MAX_FILES && !path.includes('/node_modules/')
      ? sources.set(path, new Source(path)).get(path)
      : undefined);

  const lines = outputLines(output.slice(0, MAX_OUTPUT), fileAt);
  for (let at = 0; at < lines.length;) {
    const { file, labelled, readings = [] } = lines[at] ?? {};
    // A label with nothing after it stands for a blank line.
    const isBlank = labelled && readings.some(({ text, number }) => text === '' && number === undefined);
    let best: Run | undefined;
    for (const path of isBlank ? [] : new Set([...(file ? [file] : []), ...(labelled ? [] : named)])) {
      const source = sourceAt(path);
      for (const run of source ? runsAt(lines, at, source, firstLines.get(path) ?? 1) : [])
        if (!best || weightOf(run) > weightOf(best)) best = run;
    }
    const text = best?.numbers.map((number) => best.source.textAt(number)).join('') ?? '';
    const isExpected = labelled || printed.has(best?.source.path ?? '');
    if (best && (best.numbered || text.length >= LEAST_TELLING_LENGTH || (isExpected && /\p{L}/u.test(text))))
      for (const number of best.numbers) best.source.seen.add(number);
    at = best?.end ?? at + 1;
  }
  return [...sources.values()].filter(({ seen }) => seen.size > 0).map(({ path, ranges }) => ({ path, ranges }));
}
