import { claimedId, hubCards, titleWithoutId, type Card } from './hub-cards.js';
import { titleKey } from '../../base/markdown/headings.js';
import { nearNames } from '../../base/near-names.js';
import { clip } from '../../base/text.js';

interface CardClaim {
  /** Absolute path. */
  hub: string;
  /** The hub's name in a message. */
  shownAs: string;
  /** The raw text after `CARD:`. */
  card: string;
}

type CardResult = { holds: true } | { holds: false; problem: string };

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

/** Whether a sheet's CARD line names a heading of the hub, by its id or its whole title. */
export function checkCardClaim({ hub, shownAs, card }: CardClaim): CardResult {
  const refuse = (problem: string): CardResult => ({ holds: false, problem });
  const found = hubCards(hub);
  if ('cause' in found) return refuse(`The hub ${shownAs} ${found.cause}. A CARD line must name one of its headings.`);
  const claim = card.trim().slice(0, MAX_CLAIM_LENGTH);
  const wanted = readings(claim);
  const wantedInLatin = new Set([...wanted].map(latinForm));
  let lookAlike: Card | undefined;
  for (const candidate of found.cards) {
    const names = namesOf(candidate);
    if (names.some((name) => wanted.has(name))) return { holds: true };
    if (!lookAlike && names.some((name) => wantedInLatin.has(latinForm(name)))) lookAlike = candidate;
  }
  if (wanted.size === 0) return refuse(`The CARD line names no card of ${shownAs}. ${hint(wanted, found.cards)}`);
  const noCard = `${shownAs} has no card "${clip(claim, 40)}"`;
  if (lookAlike)
    return refuse(
      `${noCard}: a Cyrillic or Greek letter and a Latin one only look the same. Copy this: ${offer(lookAlike)}.`,
    );
  return refuse(`${noCard}. ${hint(wanted, found.cards)}`);
}
