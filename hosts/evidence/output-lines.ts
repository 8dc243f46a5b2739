import { stripVTControlCharacters } from 'node:util';

// Programs put a path, a line number or a mark before a file's line. Which of those a line has is settled by what then matches.

const MAX_LABEL_LENGTH = 200;
const MAX_CUTS = 12;

/** What a line of output may be saying. */
export interface Reading {
  text: string;
  /** It holds only if the file has the text at this line. */
  number?: number;
}

export interface OutputLine<File> {
  readings: Reading[];
  /** The file that is named before it, on this line or in a heading. */
  file?: File;
  /** This very line names the file. */
  labelled?: boolean;
}

/** Spacing doesn't count, since tabs are often expanded on the way. */
export const squeezed = (line: string): string => line.trim().replace(/\s+/g, ' ');

function readingsOf(line: string): Reading[] {
  const numbers = [...line.slice(0, MAX_LABEL_LENGTH).matchAll(/(\d+)(?: *[:|│→)\t.-]| |$)/g)].slice(0, MAX_CUTS);
  const numbered = numbers.flatMap(({ 0: label, 1: digits, index }) => {
    const text = line.slice(index + label.length);
    // A column may follow the line's number.
    return [text, text.replace(/^\d+:/, '')].map((each) => ({ text: each, number: Number(digits) }));
  });
  // Numbers from a pipe or an older version fit no line of the file. `cat -A` marks line ends and tabs.
  const bare = [
    line,
    line.replace(/^\s*L?\d+(?: *[:|│→\t.-]| )/, ''),
    line.replace(/^[+<>]/, ''),
    line.replace(/(\^M)?\$$/, '').replaceAll('^I', ' '),
  ];
  return [...numbered, ...[...new Set(bare)].map((text) => ({ text }))].map((reading) => ({
    ...reading,
    text: squeezed(reading.text),
  }));
}

/** Where a path at the start of the line could end, as in `a.ts:12:text`, `a.ts-text` and `Makefile:3:text`. */
const labelEnds = (line: string): number[] =>
  /^\s/.test(line)
    ? []
    : [...line.slice(0, MAX_LABEL_LENGTH).matchAll(/\.\w+(?=[:-].)|^[\w/-]+(?=:\d+:|-\d+-)/g)]
        .slice(0, MAX_CUTS)
        .map((end) => end.index + end[0].length);

/** The paths that the line could be a heading for, as in `a.ts`, `==> a.ts <==`, `+++ b/a.ts` and `<match path="a.ts">`. */
function headingPaths(line: string): string[] {
  if (line.length > MAX_LABEL_LENGTH || !/\.\w/.test(line)) return [];
  const word = /^(?:\+\+\+ \w\/|\S+ )?(?:path=")?([^\s"]+\.\w+)(?:[\s":].{0,30})?$/.exec(line)?.[1];
  return [...(word ? [word] : []), ...(/^\S.* .*\.\w+$/.test(line) ? [line.replace(/^(File: |\+\+\+ \w\/)/, '')] : [])];
}

/** The lines of `output` that may be a file's. `fileAt` tells whether a path names one. */
export function outputLines<File>(output: string, fileAt: (path: string) => File | undefined): OutputLine<File>[] {
  let heading: File | undefined;
  return stripVTControlCharacters(output)
    .split('\n')
    .flatMap((line): OutputLine<File>[] => {
      const end = labelEnds(line).find((at) => fileAt(line.slice(0, at)));
      if (end !== undefined)
        return [{ readings: readingsOf(line.slice(end + 1)), file: fileAt(line.slice(0, end)), labelled: true }];
      const named = headingPaths(line).map(fileAt).find(Boolean);
      heading = named ?? heading;
      return line.trim() === '' ? [] : [{ readings: readingsOf(line), file: named ? undefined : heading }];
    });
}
