import { clip, errorText, MIB, readText, type TextFile } from '../../base/text.js';
import { LANGUAGES, languageOf, languageOfShebang } from './languages.js';
import type { Outline } from './outline.js';
import type { ParsedFile } from './parsed-function.js';

const MAX_SOURCE_BYTES = 2 * MIB;
/** An outline for DRY takes a second tree, which the catalog does without. */
const CHARACTERS_PER_MS = { outline: 400, catalog: 700 };

/** `cause` completes a sentence that starts with the file's name. */
export type Outlined = { outline: Outline; cause?: undefined } | { outline?: undefined; cause: string };

export const UNPARSED: ParsedFile = { functions: [], imports: [], broken: true };

export const readSource = (path: string): TextFile => readText(path, MAX_SOURCE_BYTES);

/** A parse can't be interrupted, so one that would overrun isn't started. The rate is that of a cold, slow run. */
export const parsesInTime = (text: string, timeLeft: () => number, use: 'outline' | 'catalog' = 'outline'): boolean =>
  text.length / CHARACTERS_PER_MS[use] < timeLeft();

const languageNames = (): string =>
  LANGUAGES.map(({ name }) => name)
    .join(', ')
    .replace(/, (?!.*,)/, ' or ');

function syntaxProblem(error: unknown): string {
  if (error instanceof RangeError) return 'does not parse: it is nested too deeply';
  const line = (error as { lineNumber?: number }).lineNumber;
  return `does not parse (${line ? `line ${line}: ` : ''}${clip(errorText(error))})`;
}

/** With `focus`, a script's outline covers only the top-level statements that hold one of those words. */
export async function outlineSource(path: string, source: TextFile, focus?: string[]): Promise<Outlined> {
  if (source.problem) return { cause: source.cause };
  const { text } = source;
  const language = languageOf(path) ?? languageOfShebang(text);
  if (!language) return { cause: `is not a ${languageNames()} file` };
  try {
    return { outline: await language.outline(path, text, focus) };
  } catch (error) {
    return { cause: syntaxProblem(error) };
  }
}

/** A file's functions for the catalog. Undefined for a language that has no parser here. */
export async function parseFunctions(file: string, text: string): Promise<ParsedFile | undefined> {
  return languageOf(file)
    ?.parse(file, text)
    .catch(() => UNPARSED);
}
