import { describe, expect, test } from 'vitest';
import { cardProblem, cardsNamed } from '../../../catalog/cards/card-claim.js';
import { hubCards } from '../../../catalog/cards/hub-cards.js';
import { scratchFolder } from '../../support/files.js';

function checkCardClaim({ hub, shownAs, card }) {
  const found = hubCards(hub);
  if (cardsNamed(found.cards ?? [], card).length > 0) return { holds: true };
  return { holds: false, problem: cardProblem(found, shownAs, card) };
}

const HUB = `---
title: Front
---
# Product hub

## C3. Scene bounds
Body text mentions C77.
### Card C4: Camera *rig*
## [C5] Picking
## C60 Export
## C7.1 Nested
## **UI-12** — Dialogs
## 🧭 C8) Navigation
## Undo stack (C9)
## [AUTH] Login
## 카드 K1: 장면 경계
## Карточка Р2. Границы сцены
## 4. Release steps
## 3D views
## Router: loaders, actions
## \`useStore\` and [friends](https://example.com)

Setext title
------------

\`\`\`md
## C88. In a fence
\`\`\`

<!--
## C89. In a comment
-->

    ## C90. Indented code
`;

const hubWith = (text) => `${scratchFolder({ 'HUB.md': text })}/HUB.md`;
const check = (card, text = HUB) => checkCardClaim({ hub: hubWith(text), shownAs: 'HUB.md', card });

describe('a claim holds', () => {
  test.each([
    'C3',
    'c3',
    '#C3',
    '`C3`',
    '**C3**',
    '_C3_',
    '[C3]',
    '"C3"',
    'C3.',
    ' C3\u00a0',
    'Ｃ３',
    'Card C3',
    '## C3. Scene bounds',
    'C3 - it covers bounds',
    'C3 (bounds)',
    'C3 because of bounds',
    'C3, the bounds card',
    '[C3](HUB.md#c3)',
    'C3번 카드',
    'C3. Scene bounds',
    'scene  BOUNDS',
    'Scene bounds — closest',
    '`Scene bounds` fits best',
    'C4',
    'Camera rig',
    'C5',
    'C60',
    'C7.1',
    'ui-12',
    'Dialogs',
    'C8',
    'C9',
    'Undo stack',
    'auth',
    'AUTH - login',
    'K1',
    '장면 경계',
    '장면 경계'.normalize('NFD'),
    'р2',
    'границы сцены',
    '4',
    'Release steps',
    '3D views',
    'Router: loaders, actions (see there)',
    'useStore and friends',
    'Setext title',
  ])('%s', (card) => expect(check(card)).toEqual({ holds: true }));

  test.each([
    ['BOM and CRLF', `\uFEFF${HUB.replaceAll('\n', '\r\n')}`],
    ['a no-break space after the marks', '##\u00a0C3. Bounds'],
    ['rules around the first card', '---\n## C3. Bounds\nSome text here.\n\n---\n'],
  ])('in a hub with %s', (_, text) => expect(check('C3', text).holds).toBe(true));
});

describe('a claim is refused', () => {
  test.each([
    'C30',
    'C3.1',
    'C3a',
    'C6',
    'C7',
    'C77',
    'C88',
    'C89',
    'C90',
    'Scene',
    'Scene bounds extra',
    'title: Front',
    '3D',
    'Router',
    '',
    '**',
    'not C3',
    'x'.repeat(5000),
  ])('case %#, briefly', (card) => {
    const { holds, problem } = check(card);
    expect(holds).toBe(false);
    expect(problem).toContain('`CARD: ');
    expect(problem.length).toBeLessThan(350);
  });

  test('with the right card for a look-alike, either way round', () => {
    expect(check('\u04213').problem).toMatch(/Cyrillic.*`CARD: C3`/);
    expect(check('P2').problem).toMatch(/Cyrillic.*`CARD: \u04202`/);
  });

  test('with near cards, or else samples', () => {
    expect(check('Scene bonds').problem).toContain('Near it: `CARD: C3` (Scene bounds)');
    expect(check('zzzzzz').problem).toContain('such as `CARD: C3` (Scene bounds), `CARD: C4`');
  });

  test.each([
    ['', 'is empty'],
    ['just prose', 'has no headings'],
    [Buffer.from('## C3', 'utf16le'), 'is not UTF-8'],
    ['x'.repeat(8 * 1024 * 1024 + 1), 'over the limit of 8 MiB'],
  ])('with the fault of the hub, case %#', (text, cause) => expect(check('C3', text).problem).toContain(cause));

  test('when the hub is missing', () => {
    expect(checkCardClaim({ hub: `${scratchFolder()}/HUB.md`, shownAs: 'HUB.md', card: 'C3' }).problem).toContain(
      'HUB.md does not exist',
    );
  });
});

test('every offered card is accepted', () => {
  for (const { id, title } of hubCards(hubWith(HUB)).cards)
    expect([check(id ?? title), check(title)]).toEqual([{ holds: true }, { holds: true }]);
});

test('the last card of a hub near the limit is found', () => {
  const text = Array.from(
    { length: 90_000 },
    (_, i) => `## C${i}. Card number ${i}\n\n1. one thing\n2. another thing\n\nSome prose about it.\n\n`,
  );
  expect(check('C89999', text.join('')).holds).toBe(true);
});
