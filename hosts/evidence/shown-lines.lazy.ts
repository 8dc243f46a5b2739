import { ancestors, resolvePath, statOf } from '../../base/paths.js';
import { KIB } from '../../base/text.js';
import type { LineRange, ReadAction } from '../../engine/contract/actions.js';
import type { PrintedWords } from '../../shell/printed-words.js';
import { linesOfText } from './file-lines.js';
import { outputLines, squeezed, type OutputLine } from './output-lines.js';

// Each bound is a count, so that the same output always earns the same credit.
const MAX_OUTPUT = 256 * KIB;
const MAX_FILES = 100;
const MAX_PATHS_TRIED = 1000;
const MAX_FOLDERS = 12;
const MAX_PLACES_TRIED = 200;
/** Less text than this, such as `done` or `}`, says nothing about where it came from. */
const LEAST_TELLING_LENGTH = 8;

/** A file that the output may hold lines of. Its lines that aren't blank are numbered from 0, as `places`. */
class Source {
  readonly texts: string[] = [];
  readonly numbers: number[] = [];
  readonly places = new Map<string, number[]>();
  readonly seen = new Set<number>();

  constructor(readonly path: string) {
    for (const [index, line] of (linesOfText(path) ?? []).entries()) {
      const text = squeezed(line);
      if (text === '') continue;
      if (!this.places.get(text)?.push(this.texts.length)) this.places.set(text, [this.texts.length]);
      this.texts.push(text);
      this.numbers.push(index + 1);
    }
  }

  /** Blank lines go with the line before them. */
  get ranges(): LineRange[] {
    const ranges: LineRange[] = [];
    let current: LineRange | undefined;
    for (const place of [...this.seen].sort((a, b) => a - b)) {
      if (!current || !this.seen.has(place - 1))
        ranges.push((current = { from: place === 0 ? 1 : (this.numbers[place] ?? 1) }));
      const next = this.numbers[place + 1];
      current.to = next && next - 1;
    }
    return ranges;
  }
}

/** Lines of output that follow each other in a file too. */
interface Run {
  source: Source;
  place: number;
  length: number;
  /** The index of the first line of output after it. */
  end: number;
  /** The output gives its first line's number. */
  numbered: boolean;
}

type Line = OutputLine<string>;

function runFrom(lines: Line[], start: number, source: Source, place: number): Pick<Run, 'length' | 'end'> {
  let [length, end] = [1, start + 1];
  for (; end < lines.length && lines[end]?.file === lines[start]?.file; end++) {
    const readings = lines[end]?.readings ?? [];
    if (readings.some(({ text }) => text === source.texts[place + length])) length++;
    else if (!readings.some(({ text }) => text === '')) break;
  }
  return { length, end };
}

/** The runs that could start at a line, the likeliest first among those of one length. */
function* runsAt(lines: Line[], start: number, source: Source, firstLine: number): Generator<Run> {
  for (const { text, number } of lines[start]?.readings ?? []) {
    const lineOf = (place: number): number => source.numbers[place] ?? 0;
    const places = (source.places.get(text) ?? []).filter((place) =>
      number ? lineOf(place) === number : number === undefined && !source.seen.has(place),
    );
    const inOrder = [
      ...places.filter((place) => lineOf(place) >= firstLine),
      ...places.filter((place) => lineOf(place) < firstLine),
    ];
    for (const place of inOrder.slice(0, MAX_PLACES_TRIED))
      yield { source, place, numbered: number !== undefined, ...runFrom(lines, start, source, place) };
  }
}

const isBetter = (run: Run, best: Run | undefined): boolean =>
  !best || (run.numbered === best.numbered ? run.length > best.length : run.numbered && run.length >= best.length);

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
    const { file, labelled } = lines[at] ?? {};
    let best: Run | undefined;
    for (const path of new Set([...(file ? [file] : []), ...(labelled ? [] : named)])) {
      const source = sourceAt(path);
      for (const run of source ? runsAt(lines, at, source, firstLines.get(path) ?? 1) : [])
        if (isBetter(run, best)) best = run;
    }
    const text = best?.source.texts.slice(best.place, best.place + best.length).join('') ?? '';
    const isExpected = labelled || printed.has(best?.source.path ?? '');
    if (best && (best.numbered || text.length >= LEAST_TELLING_LENGTH || (isExpected && /\p{L}/u.test(text))))
      for (let place = best.place; place < best.place + best.length; place++) best.source.seen.add(place);
    at = best?.end ?? at + 1;
  }
  return [...sources.values()].filter(({ seen }) => seen.size > 0).map(({ path, ranges }) => ({ path, ranges }));
}
