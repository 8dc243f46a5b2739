import { endsWith, nameParts } from '../../catalog/functions/outline.js';
import { valuesLabelled } from '../preflight-sheet/parse.js';
import { isReason } from '../shared/ignore-comments.js';

/** `NEW: <name> - <reason>`. A line that names several functions gives one for each. */
export interface NewLine {
  name: string;
  /** Empty if the line gives none, and then it declares nothing. */
  reason: string;
}

const MAX_LINE_LENGTH = 8000;
const MARKS = /[`*"\u2018\u2019\u201c\u201d]/g;
const FILE = String.raw`\S+\.\w{1,6}(?::\d+)?`;
const WORD = String.raw`[\p{L}\p{N}_$]+`;
// As in a DRY line, the name may come with its file, a keyword or its parameters.
const NAMED = new RegExp(
  String.raw`^(?:${FILE} *:: *)?(?:(?:export|async|function|const|def|func|fn) +(?=\w))*'?(#?${WORD}(?:(?:[.#]+|::)${WORD})*)` +
    String.raw`(?:\([^()]*\))?'?(?: in ${FILE}| \(${FILE}\))?(,? and +| *[,/&] *)?`,
  'u',
);

function parseLine(value: string): NewLine[] {
  let rest = value.slice(0, MAX_LINE_LENGTH).replace(MARKS, '').trim();
  const names: string[] = [];
  for (let found; (found = NAMED.exec(rest));) {
    names.push(found[1] ?? '');
    rest = rest.slice(found[0].length);
    if (!found[2]) break;
  }
  const reason = rest.replace(/^[\s:\uff1a\u2013\u2014#|/-]+/, '').trim();
  return names.map((name) => ({ name, reason: isReason(reason) ? reason : '' }));
}

export const parseNewLines = (sheet: string): NewLine[] => valuesLabelled(sheet, 'new').flatMap(parseLine);

/** The line about the function of that name, and of several, one with a reason. A method may be named without its class. */
export function newLineFor(name: string, lines: NewLine[]): NewLine | undefined {
  const about = lines.filter((line) => endsWith(nameParts(name), nameParts(line.name)));
  return about.find(({ reason }) => reason) ?? about[0];
}
