import { labelledLines, type CardLines, type LabelledLine, pathsOf, proseLines, reuseOf } from './card-lines.js';
import { tidyText } from '../../base/markdown/frontmatter-block.js';
import { markdownHeadings } from '../../base/markdown/headings.js';
import { MIB, readText } from '../../base/text.js';

export const MAX_HUB_BYTES = 8 * MIB;

export interface Card extends CardLines {
  id: string | undefined;
  /** The whole heading, id included. */
  title: string;
  level: number;
  /** The section, from the heading to its last line of text. It takes in the subheadings that have no id. */
  line: number;
  endLine: number;
}

const LETTER = 'A-Za-zÀ-ÖØ-öø-ɏΑ-ωЀ-ӿ';
const CARD_WORD = '(?:[Cc]ard|CARD|[Кк]арточка|[Кк]арта|카드)';
// C3, UI-12, GEO-MATH-3, C3.1, C3a, 7. The look-ahead keeps C3 from matching the start of C30 or C3.1.
const NUMBERED = `(?:[${LETTER}가-힣]{1,12}[-_.]?)?(?:[${LETTER}]{1,12}[-_])?\\d+(?:[.-]\\d+)*[A-Za-z]?(?![${LETTER}\\d]|[.-]\\d)`;
const ORNAMENT = '(?:[\\s#§№\\u2190-\\u2bff\\ud800-\\udfff]|\\ufe0f|\\u200d)*';

/** Group 1 is the id. The first pattern that matches decides. */
const ID_IN_HEADING = [
  `^${ORNAMENT}${CARD_WORD}[\\s:#№]+[[(]?(${NUMBERED}|[A-Z][A-Z_-]*(?=[\\]):.]| -|$))`,
  `^${ORNAMENT}\\[ ?([^\\s\\]]{1,30}) ?\\]`,
  // A bare number needs its full stop: "3D views" and "2024 plans" have no id.
  `^${ORNAMENT}\\(?(?=\\D|\\d+[.):])(${NUMBERED})`,
  `[[({]#?(?=\\D)(${NUMBERED})[\\])}]$`,
].map((source) => new RegExp(source));

const ID_IN_CLAIM = new RegExp(
  `^${ORNAMENT}(?:${CARD_WORD}[\\s:#№]+)?[[(<]? ?(${NUMBERED}|[${LETTER}][${LETTER}_-]*(?=$|[\\]),;:]|\\.(?!\\w)| [-(]))`,
);

const plainForm = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text
    : text
        .normalize('NFKC')
        .replace(/[\u2010-\u2015\u2212]/g, '-')
        .replace(/[\u00ad\u200b\u2060]/g, '');

function headingId(title: string): string | undefined {
  const text = plainForm(title);
  for (const pattern of ID_IN_HEADING) {
    const id = pattern.exec(text)?.[1];
    if (id) return id;
  }
  return undefined;
}

/** The id that a CARD line starts with, if it starts with something like one. */
export const claimedId = (claim: string): string | undefined =>
  ID_IN_CLAIM.exec(plainForm(claim).replace(/[*`"'‘’“”«»]|\b_+|_+\b/g, ''))?.[1];

/** "Scene bounds" for "Card C3: Scene bounds" and for "Scene bounds (C3)". */
export function titleWithoutId({ id, title }: Pick<Card, 'id' | 'title'>): string {
  if (!id) return title;
  const text = plainForm(title);
  const at = text.indexOf(id);
  return text.slice(at + id.length).replace(/^[\s\])}.:|·-]+/, '') || text.slice(0, at).replace(/[\s[({#]+$/, '');
}

/** Ends each section, and gives each labelled line to its heading and to the card with an id that the heading is part of. */
function fillSections(cards: Card[], labelled: LabelledLine[], lines: string[]): void {
  const open: Card[] = [];
  let next = 0;
  for (const card of [...cards, undefined]) {
    let end = (card?.line ?? lines.length + 1) - 1;
    const owners = new Set([open.at(-1), open.findLast(({ id }) => id)]);
    for (let found; (found = labelled[next]) && found.line <= end; next++)
      for (const owner of owners)
        if (found.label === 'paths') owner?.paths.push(...pathsOf(found));
        else owner?.reuse.push(...reuseOf(found));
    while (end > 1 && !lines[end - 1]?.trim()) end--;
    for (const each of open) each.endLine = end;
    while (card && open.length > 0 && (card.id || (open.at(-1)?.level ?? 0) >= card.level)) open.pop();
    if (card) open.push(card);
  }
}

/** Every heading of a hub's text is a card. */
export function parseCards(source: string): Card[] {
  const prose: number[] = [];
  const isLabelled = /(?:paths?|re-?use)[\s*_`]{0,9}[:\uff1a]/i.test(source);
  const cards = markdownHeadings(source, (block, line) => {
    if (isLabelled) for (const number of proseLines(block, line)) prose.push(number);
  })
    .filter(({ text }) => text)
    .map(({ text, level, line }) => ({
      id: headingId(text),
      title: text,
      level,
      line,
      endLine: line,
      paths: [],
      reuse: [],
    }));
  const lines = tidyText(source).split('\n');
  fillSections(cards, labelledLines(lines, prose), lines);
  return cards;
}

/** `cause` completes a sentence that starts with the hub's name. `text` has no BOM, and keeps its line ends. */
export function hubCards(hub: string): { cards: Card[]; text: string } | { cause: string } {
  const file = readText(hub, MAX_HUB_BYTES);
  if (file.problem) return { cause: file.cause };
  const cards = parseCards(file.text);
  if (cards.length > 0) return { cards, text: file.text };
  return {
    cause: /\S/.test(file.text)
      ? 'has no headings such as "## C1. Title", so it has no cards'
      : 'is empty, so it has no cards',
  };
}
