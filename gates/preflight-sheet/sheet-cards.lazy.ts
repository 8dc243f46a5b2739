// The part of the sheet's check that opens the hub.
import { linesOf } from '../../base/line-changes.js';
import { resolvePath } from '../../base/paths.js';
import { clip } from '../../base/text.js';
import { cardsNamed, cardProblem, cardLine } from '../../catalog/cards/card-claim.js';
import { cardGlobs, coveringCards } from '../../catalog/cards/covering-cards.js';
import { hubCards, type Card } from '../../catalog/cards/hub-cards.js';
import {
  asksReading,
  cardKey,
  noFindings,
  readKey,
  TIME_FOR_ONE_CLAIM_MS,
  type Check,
  type Findings,
} from './check.js';
import { passageOf, wasShown, type Passage } from './passages.js';

const MAX_CARDS_ASKED = 12;

interface Hub {
  /** As the options have it. */
  name: string;
  path: string;
  cards: Card[];
  lines: string[];
  /** Why a CARD line is false, if it names none of the cards. */
  problemOf(value: string): string;
}

/** What a write's files ask of the CARD lines. */
export interface Cover {
  /** The line that names the most specific card of each file that has one. */
  lines: string[];
  unseen: Passage[];
}

function openHub({ project }: Check, name: string): Hub {
  const path = resolvePath(project.root, name);
  const found = hubCards(path);
  const { cards, text } = 'cause' in found ? { cards: [], text: '' } : found;
  return {
    name,
    path,
    cards,
    lines: linesOf(text),
    problemOf: (value) => cardProblem(found, project.show(path), value),
  };
}

const sectionOf = ({ path, lines }: Hub, card: Card): Passage =>
  passageOf(`the card ${clip(card.id ?? card.title)}`, path, lines, card.line, card.endLine);

const isRead = (check: Check, hub: Hub, card: Card): boolean =>
  !asksReading(check) || wasShown(sectionOf(hub, card), check.readers);

/** Where a write needs several cards, one line may list them. */
const cardsOfLine = ({ options }: Check, { cards }: Hub, value: string): Card[] =>
  [value, ...(options.cardPaths ? value.split(/[,;+&]| and /).slice(1, MAX_CARDS_ASKED) : [])].flatMap((part) =>
    cardsNamed(cards, part),
  );

/** For each different answer, the first file that gets it and the cards that cover that file. */
function coversOf({ options, targets }: Check, { cards }: Hub): { file: string; covering: Card[] }[] {
  const all = targets.map(({ file }) => ({ file, covering: options.cardPaths ? coveringCards(cards, file) : [] }));
  return [
    ...new Map(all.reverse().map((each) => [each.covering.map(({ line }) => line).join(), each])).values(),
  ].reverse();
}

/** For an agent that has no CARD line yet. */
export function coverFor(check: Check): Cover {
  const hub = openHub(check, check.options.hub);
  const covers = coversOf({ ...check, options: { ...check.options, cardPaths: true } }, hub);
  const cards = [...new Set(covers.flatMap(({ covering }) => covering[0] ?? []))].slice(0, MAX_CARDS_ASKED);
  return {
    lines: cards.map(cardLine),
    unseen: cards.filter((card) => !isRead(check, hub, card)).map((card) => sectionOf(hub, card)),
  };
}

/**
 * One true card lets a sheet verify, but each further line is meant for some file. This gives the `Paths:` that they open, and
 * what keeps a line from doing so. Undefined where no card has any, so that every card opens every file.
 */
export function reachOf(values: string[], check: Check): (Findings & { paths: string[] }) | undefined {
  const hubs = check.hubs.map((name) => openHub(check, name));
  if (!hubs.some(({ cards }) => cards.some(({ paths }) => paths.length > 0))) return undefined;
  const reach = { ...noFindings(), paths: [] as string[] };
  for (const value of values.slice(-MAX_CARDS_ASKED)) {
    const named = hubs.flatMap((hub) => cardsOfLine(check, hub, value).map((card) => ({ hub, card })));
    if (named.length === 0) reach.problems.push(`CARD: ${hubs[0]?.problemOf(value)}`);
    for (const { hub, card } of named.filter(({ card }) => card.paths.length > 0)) {
      reach.paths.push(...card.paths.map(({ glob }) => glob));
      // Several hubs may each have a card of that id.
      const isAnyRead = named.some((other) => other.card.id === card.id && isRead(check, other.hub, other.card));
      if (!isAnyRead) reach.unseen.push(sectionOf(hub, card));
    }
  }
  return reach;
}

/** The cards of one hub that the lines name, the newest line's first. Notes each line that holds. */
function namedIn(hub: Hub, values: string[], check: Check, { verified }: Findings): Card[] {
  const named: Card[] = [];
  for (const [index, value] of values.toReversed().entries()) {
    if (index > 0 && check.timeLeft() < TIME_FOR_ONE_CLAIM_MS) break;
    const cards = cardsOfLine(check, hub, value);
    const key = cardKey(hub.name, value);
    if (cards.length > 0 && !check.wasVerified(key)) verified[key] = true;
    if (asksReading(check) && cards.some((card) => isRead(check, hub, card))) verified[readKey(key)] = true;
    named.push(...cards);
  }
  return named;
}

/**
 * Each covered file needs one of its cards, and any other file any card. `hasAny`: that second need is met already.
 * Returns false if it isn't met and no line names a card of the hub.
 */
function checkHub(hub: Hub, values: string[], hasAny: boolean, check: Check, findings: Findings): boolean {
  const named = namedIn(hub, values, check, findings);
  const read = named.filter((card) => isRead(check, hub, card));
  const covers = check.targets.length > 0 ? coversOf(check, hub) : [{ file: '', covering: [] }];
  const missing = new Map<Card, string>();
  for (const { file, covering } of covers.filter((each) => each.covering.length > 0)) {
    const card =
      [read, named].map((list) => covering.find((each) => list.includes(each))).find(Boolean) ?? (covering[0] as Card);
    if (!named.includes(card) && !missing.has(card)) missing.set(card, file);
    if (!isRead(check, hub, card)) findings.unseen.push(sectionOf(hub, card));
  }
  for (const [card, file] of [...missing].slice(0, MAX_CARDS_ASKED))
    findings.problems.push(`No CARD line covers ${file}. Add this one:\n${cardLine(card)}`);
  findings.claims.push(...read.map(({ title }) => ({ label: 'CARD', target: title })));
  const pathsOf = (cards: Card[]): ReturnType<typeof cardGlobs>[] =>
    cards.filter(({ paths }) => paths[0]).map(cardGlobs);
  if (check.options.cardPaths) findings.cardPaths = { accepted: pathsOf(read), all: pathsOf(hub.cards) };

  // A card that a covered file needs will do for the others too.
  if (hasAny || read.length > 0 || covers.some(({ covering }) => covering.length > 0)) return true;
  if (named[0]) findings.unseen.push(sectionOf(hub, named[0]));
  return named.length > 0;
}

/** `otherwise` is the problem if a card is needed and the sheet has no line that could name one. */
export function checkCards(
  values: string[],
  hasAny: boolean,
  otherwise: string,
  check: Check,
  findings: Findings,
): void {
  const hubs: Hub[] = [];
  for (const name of check.hubs) {
    hubs.push(openHub(check, name));
    if (checkHub(hubs.at(-1) as Hub, values, hasAny, check, findings)) return;
  }
  const newest = values.at(-1);
  findings.problems.push(newest === undefined ? otherwise : `CARD: ${hubs[0]?.problemOf(newest)}`);
}
