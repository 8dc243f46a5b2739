import { lstatSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import { statOf } from '../../../base/paths.js';
import { readBytes } from '../../../base/read-bytes.js';
import { MIB } from '../../../base/text.js';
import { catalogFunctions, type CatalogFunction } from '../catalog-function.js';
import { hasGeneratedHeader, isSideFile, languageOf } from '../languages.js';
import { lineNames } from '../line-names.js';
import { ownName } from '../outline.js';
import type { Import, ParsedFile, TokenKind } from '../parsed-function.js';
import { parseFunctions, readSource, UNPARSED } from '../source-file.js';
import { unoptimised } from '../unoptimised.js';
import { stampOf } from './sources.js';

/** What the index keeps of one file. */
export interface FileRecord {
  file: string;
  /** Its blob's id, or its stamp. */
  version: string;
  /** For looking up by name: each after `+` if it is likely a function, and after `?` if it may be. */
  names: string[];
  functions: CatalogFunction[];
  imports: Import[];
}

export const MAX_FUNCTIONS_IN_FILE = 5000;
// Well above what is parsed, so that a search can still name a file as too large.
const MAX_SCANNED_BYTES = 16 * MIB;
const KINDS: TokenKind[] = ['local', 'outer', 'member', 'type', 'string', 'number', 'syntax'];

/** None for a link or a binary file, and of any encoding the ASCII part. */
export function scannedText(path: string): string {
  const stats = statOf(path, lstatSync);
  const text = stats?.isFile() && stats.size <= MAX_SCANNED_BYTES ? readBytes(path).toString() : '';
  return text.includes('\0') ? '' : text;
}

export const guessNames = (file: string, lines: string[]): string[] => {
  const language = languageOf(file);
  return lines.flatMap((line) => lineNames(line, language)).map(({ name, likely }) => (likely ? '+' : '?') + name);
};

export function recordOf(file: string, version: string, parsed: ParsedFile): FileRecord {
  const names = [
    ...parsed.functions.map((found) => `+${ownName(found)}`),
    ...(parsed.aliases ?? []).map((name) => `?${name}`),
  ];
  const functions = unoptimised(() => catalogFunctions(file, parsed)).slice(0, MAX_FUNCTIONS_IN_FILE);
  return { file, version, names, functions, imports: parsed.imports };
}

/** Tests, generated files and files that can't be parsed are known by their names alone. `listedAt` is when git vouched for `blob`. */
export async function readRecord(root: string, file: string, blob: string, listedAt: number): Promise<FileRecord> {
  const [path, before] = [`${root}/${file}`, stampOf(root, file)];
  const text = before && !isSideFile(file) ? readSource(path).text : undefined;
  const parsed = text === undefined || hasGeneratedHeader(text) ? undefined : await parseFunctions(file, text);
  const guessed = parsed && !parsed.broken ? [] : guessNames(file, (text ?? scannedText(path)).split('\n'));
  const isVouched = blob !== '' && (stampOf(root, file)?.changedAt ?? 0) < listedAt;
  const usable = parsed?.broken && languageOf(file)?.failsWhole ? undefined : parsed;
  const record = recordOf(file, isVouched ? blob : (before?.stamp ?? ''), usable ?? UNPARSED);
  return { ...record, names: [...record.names, ...guessed] };
}

/** A line of JSON for the file, then one for each function. zlib adds a checksum. */
export function packRecord({ functions, ...head }: FileRecord): Buffer {
  const lines = functions.map((found) =>
    JSON.stringify({
      ...found,
      file: undefined,
      comment: undefined,
      tokens: found.tokens.map(({ kind, text }) => KINDS.indexOf(kind) + text),
    }),
  );
  return deflateSync([JSON.stringify(head), ...lines].join('\n'), { level: 1 });
}

/** A record whose functions are decoded on need. */
export interface PackedRecord extends Omit<FileRecord, 'functions'> {
  count: number;
  functionAt(place: number): CatalogFunction;
}

/** Undefined if the bytes are damaged. */
export function unpackRecord(bytes: Buffer): PackedRecord | undefined {
  try {
    const [first = '', ...lines] = inflateSync(bytes).toString().split('\n');
    const head = JSON.parse(first) as Omit<FileRecord, 'functions'>;
    const functionAt = (place: number): CatalogFunction => {
      const stored = JSON.parse(lines[place] ?? '') as Omit<CatalogFunction, 'tokens'> & { tokens: string[] };
      const tokens = stored.tokens.map((token) => ({
        kind: KINDS[Number(token[0])] as TokenKind,
        text: token.slice(1),
      }));
      return { ...stored, file: head.file, tokens };
    };
    return { ...head, count: lines.length, functionAt };
  } catch {
    return undefined;
  }
}
