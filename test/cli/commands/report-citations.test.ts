import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { DRY, FILES, HUB, MONEY, shop } from '../../gates/preflight-sheet/shop.js';

const TITLE = 'C2. Core <script>alert(1)</script> & co';
const copyAs = (name) => FILES[MONEY].split('\n\n')[0].replace('formatPrice', name);
const USE = "import { formatPrice } from './money';\nexport const free = formatPrice(0);\n";

test.each(['finish', 'write'])('the report has the most cited, and how hints ended, with `when: %s`', (when) => {
  const files = { [HUB]: FILES[HUB].replace('C2. Core', 'C2. Core \\<script>alert(1)\\</script> & co') };
  const { project } = shop({ requireRead: false }, { gates: { reuse: { when } }, files });
  const SHEET = `${DRY}\nCARD: C2\n`;
  const hinted = (name, file = `packages/core/${name}.ts`) => {
    const agent = agentOf(project);
    agent.write(agent.sheet, SHEET);
    const { reason, context } = agent.write(file, copyAs(name));
    expect(reason ?? context).toContain(DRY);
    return { agent, file };
  };
  for (const name of ['priceText', 'formatPrice']) {
    const { agent, file } = hinted(name);
    expect(agent.write(file, USE).denied).toBe(false);
  }
  const keeper = hinted('priceLabel');
  keeper.agent.write(
    keeper.agent.sheet,
    `${SHEET}DRY: ${MONEY} :: double\nNEW: priceLabel - it signs with secret=abc123 later\n`,
  );
  keeper.agent.write(keeper.file, copyAs('priceLabel'));
  const idler = hinted('formatPrice', 'packages/core/idle.ts');
  idler.agent.write(idler.file, `${copyAs('formatPrice')}\nexport const free = formatPrice(0);\n`);

  expect(project.log().flatMap(({ claims = [] }) => claims.filter(({ label }) => label === 'NEW'))).toEqual([
    { gate: 'reuse', label: 'NEW', target: 'priceLabel', reason: 'it signs with secret=*** later' },
  ]);
  expect(JSON.parse(project.cli(['report', '--json']).stdout)).toMatchObject({
    mostCited: {
      functions: [
        { name: `${MONEY} :: formatPrice`, count: 4 },
        { name: `${MONEY} :: double`, count: 1 },
      ],
      cards: [{ name: TITLE, count: 4 }],
    },
    reuseHints: { total: 4, reused: 2, new: 1, ignored: 0, nothing: 1 },
  });
  expect(project.cli(['report']).stdout).toMatch(
    /Most cited functions\n.*\n +4 +\S+ :: formatPrice[^]*Most cited cards[^]*Reused an existing function +2 +50%/,
  );
  project.cli(['report', '--html', 'report.html']);
  const page = project.read('report.html');
  for (const text of [':: formatPrice', 'C2. Core &#60;script', 'Did nothing about it']) expect(page).toContain(text);
});
