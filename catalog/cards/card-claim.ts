import { claimedId, titleWithoutId, type Card, type hubCards } from './hub-cards.js';
import { titleKey } from '../../base/markdown/headings.js';
import { nearNames } from '../../base/near-names.js';
import { clip } from '../../base/text.js';

const OFFERED = 3;
const MAX_CLAIM_LENGTH = 1000;
const MAX_CARDS_COMPARED = 20_000;
const REMARK = / -+ | ?[(,;]|[:.] | (?:#|\/\/|<!--|→|->)/g;
// Cyrillic and Greek letters whose capital or small form passes for a Latin one.
const [LOOK_ALIKES, LATIN] = ['авсенікмортхуѕјαβεζηικμνορτυχ', 'abcehikmoptxysjabezhikmnoptyx'];

const latinForm = (key: string): string =>
  key.replace(/[α-ӿ]/g, (letter) => LATIN[LOOK_ALIKES.indexOf(letter)] ?? letter);

/** What the line may name: all of it, a marked start such as a link, the part before a remark, or its id. */
function readings(claim: string): Set<string> {
  const whole = titleKey(claim.replace(/^#+\s*/, ''));
  const marked = /^(?:\*\*|[`"“«[])(.+?)(?:\*\*|[`"”»\]])/.exec(claim)?.[1];
  const beforeRemarks = [...whole.matchAll(REMARK)].map(({ index }) => whole.slice(0, index));
  return new Set([claim, whole, marked ?? '', claimedId(claim) ?? '', ...beforeRemarks].map(titleKey).filter(Boolean));
}

const namesOf = (card: Card): string[] =>
  (card.id ? [card.id, card.title, titleWithoutId(card)] : [card.title]).map(titleKey);

const offer = (card: Card): string =>
  card.id
    ? `\`CARD: ${card.id}\` (${clip(titleWithoutId(card) || card.title, 36)})`
    : `\`CARD: ${clip(card.title, 70)}\``;

function nearCards(wanted: Set<string>, cards: Card[]): Card[] {
  const lastFirst = cards.slice(0, MAX_CARDS_COMPARED).reverse();
  const byName = new Map(lastFirst.flatMap((card) => namesOf(card).map((name) => [name, card] as const)));
  const names = [...byName.keys()].reverse();
  const near = [...wanted].slice(0, OFFERED).flatMap((reading) => nearNames(reading, names, OFFERED));
  return [...new Set(near.flatMap((name) => byName.get(name) ?? []))].slice(0, OFFERED);
}

function hint(wanted: Set<string>, cards: Card[]): string {
  const near = nearCards(wanted, cards);
  if (near.length > 0) return `Near it: ${near.map(offer).join(', ')}.`;
  const numbered = cards.filter(({ id }) => id);
  // Without ids, the first heading is the document's own title.
  const samples = numbered.length > 0 ? numbered : cards.slice(cards.length > 1 ? 1 : 0);
  return `Name the heading that fits the change, such as ${samples.slice(0, OFFERED).map(offer).join(', ')}.`;
}

const readingsOf = (value: string): Set<string> => readings(value.trim().slice(0, MAX_CLAIM_LENGTH));

/** The cards that a CARD line names by their id or whole title. `value` is the raw text after `CARD:`. */
export function cardsNamed(cards: Card[], value: string): Card[] {
  const wanted = readingsOf(value);
  return cards.filter((card) => namesOf(card).some((name) => wanted.has(name)));
}

/** A line that names the card, ready to paste. */
export const cardLine = (card: Card): string =>
  card.id && titleWithoutId(card) ? `CARD: ${card.id} (${clip(titleWithoutId(card), 60)})` : `CARD: ${card.title}`;

/** Why a line that names no card is false. `shownAs` is the hub's name in a message. */
export function cardProblem(hub: ReturnType<typeof hubCards>, shownAs: string, value: string): string {
  if ('cause' in hub) return `The hub ${shownAs} ${hub.cause}. A CARD line must name one of its headings.`;
  const wanted = readingsOf(value);
  if (wanted.size === 0) return `The CARD line names no card of ${shownAs}. ${hint(wanted, hub.cards)}`;
  const wantedInLatin = new Set([...wanted].map(latinForm));
  const lookAlike = hub.cards.find((card) => namesOf(card).some((name) => wantedInLatin.has(latinForm(name))));
  const noCard = `${shownAs} has no card "${clip(value.trim(), 40)}"`;
  return lookAlike
    ? `${noCard}: a Cyrillic or Greek letter and a Latin one only look the same. Copy this: ${offer(lookAlike)}.`
    : `${noCard}. ${hint(wanted, hub.cards)}`;
}
