import { describe, expect, test } from 'vitest';
import { testGate } from '../../../api/testing.js';
import gate from '../../../gates/preflight-sheet.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';
import { DRY, FILES, HUB, MONEY, shop, STRICT } from './shop.js';

relaxTimeLimits();

const SHEET = '.preflight/state/preflight_test.md';
const on = (step, lines, rest) => ({
  name: `${JSON.stringify(step)} with ${lines.join(', ')} ${JSON.stringify(rest?.options ?? '')}`,
  ...(typeof step === 'string' ? { write: step } : step),
  files: { [SHEET]: lines.join('\n') },
  ...rest,
});
const [TS, TSX, SQL] = ['packages/core/a.ts', 'packages/web/A.tsx', 'packages/db/1.sql'];
const BOTH = { run: `touch ${TS} ${SQL}` };
const MENTIONS = { options: { ui: { always: false, mentions: [{ any: ['store'], ask: 'Which store?' }] } } };
const ASK = { options: { ui: { always: false, ask: 'Where does <Panel> keep its state?' } } };
const ASKED = 'UI: <Where does <Panel> keep its state? Or "none - " and the reason>';

testGate(gate, {
  test,
  options: { ...STRICT, requireRead: false },
  files: FILES,
  pass: [
    on(SQL, ['CARD: C4']),
    on(SQL, ['DRY: none', 'CARD: C4', 'UI: none']),
    on(SQL, ['DRY: <file> :: <name>', 'CARD: Database']),
    on({ delete: MONEY }, ['CARD: C2']),
    on({ run: `git mv ${MONEY} packages/core/Cash.tsx` }, ['CARD: C2']),
    on(TS, ['DRY: none - a migration', DRY, 'CARD: C4', 'CARD: C2']),
    on(TS, [`DRY: ${MONEY} :: priceSchema`, `DRY: ${MONEY} :: Cart`, 'CARD: C2']),
    on(BOTH, [DRY, 'CARD: C2, C4']),
    on('scripts/a.ts', [DRY, 'CARD: C3']),
    on('scripts/a.sh', ['CARD: none - tooling'], { options: { allowNone: true }, reason: 'CARD: none - tooling' }),
    on(TS, [DRY, 'CARD: C1'], { options: { cardPaths: false } }),
    on(TSX, [DRY, 'CARD: C3', 'UI: n/a, label text only']),
    on(TSX, [DRY, 'CARD: C3', 'UI: none - a colour']),
    on(SQL, ['CARD: C4'], { options: { perPackage: true } }),
  ],
  deny: [
    on(TS, [DRY, 'CARD: C1'], { says: [`No CARD line covers ${TS}`, 'CARD: C2 (Core)'] }),
    on(TS, [DRY], { says: 'CARD: C2 (Core)' }),
    on(BOTH, [DRY, 'CARD: C2'], { says: /:\n- No CARD line covers packages\/db\/1.sql.*\n {2}CARD: C4 \(Database\)$/ }),
    on(SQL, [DRY, 'CARD: C2'], { after: [{ write: TS }, { write: 'scripts/a.ts' }], says: 'CARD: C4' }),
    on(SQL, ['CARD: none - no idea'], { options: { allowNone: true }, says: 'CARD: C4' }),
    on('scripts/a.sh', ['CARD: C9'], { says: 'no card "C9"' }),
    on('packages/db/a.ts', ['CARD: C4'], { after: [{ write: SQL }], says: 'DRY line is missing' }),
    on(TS, ['DRY: none - nothing fits', 'CARD: C2'], { says: `DRY can't be "none"` }),
    on(SQL, [`${DRY}s`, 'CARD: C4'], { says: 'declares no' }),
    on(TS, [`DRY: ${MONEY} :: priceSchema`, 'CARD: C2'], { options: { dry: {} }, says: 'not a function' }),
    on(TSX, [DRY, 'CARD: C3'], { says: 'UI line is missing' }),
    on(TSX, [DRY, 'CARD: C3', 'UI: none'], { says: 'needs its reason' }),
    on(TSX, [DRY, 'CARD: C3', 'UI: none - a colour'], { ...MENTIONS, says: ['can\'t be "none"', 'Which store?'] }),
    on(TSX, [DRY, 'CARD: C3', ASKED], { ...ASK, says: `placeholder. Write ${ASKED}` }),
  ],
});

describe('messages', () => {
  const labels = (text) => [...new Set(text.match(/^(DRY|CARD|UI)(?=:)/gm))];

  test('the first denial asks only for the lines that its files need', () => {
    const { agent } = shop();
    expect([SQL, TS, TSX].map((file) => labels(agent.write(file).reason))).toEqual([
      ['CARD'],
      ['DRY', 'CARD'],
      ['DRY', 'CARD', 'UI'],
    ]);
  });

  test('the briefing gives the conditions of the other lines', () => {
    const { context } = shop().agent.start();
    expect(labels(context)).toEqual(['DRY', 'CARD']);
    expect(context).toMatch(/Only a change to \*\*\/\*\.\{ts,tsx\} needs a DRY line\.\nA change to \S+tsx.* UI line/);
  });

  test('the lines that a denial offers are enough as they are', () => {
    const labels = ['taxLabel', 'feeLabel', 'tipLabel'].map(
      (name) => `export const ${name} = (cents: number) => String(Math.round(cents));\n`,
    );
    const { agent, sheet } = shop({}, { files: { 'packages/web/labels.ts': labels.join('') } });
    const text = "export const priceLabel = (cents: number) => '$' + (Math.round(cents) / 100).toFixed(2);\n";
    const { reason } = agent.write(TS, text);
    const offers = reason.match(/^DRY: packages.*/gm);
    expect(offers).toHaveLength(3);
    expect(offers).toContain(`${DRY}  # (cents: number): string - Cents as a price.`);
    expect(reason.length).toBeLessThan(1200);
    expect(sheet(...offers, /^CARD: .*/m.exec(reason)[0])).toMatch(/^Your sheet verifies/);
    expect(agent.write(TS, text).denied).toBe(false);
  });

  test('a false DRY line gets the offers too, and a wrong card does not', () => {
    const { agent, sheet } = shop();
    const edit = () => agent.write(TS, 'const label = "$" + (cents / 100).toFixed(2);\n').reason;
    sheet('DRY: packages/core/gone.ts :: zzz', 'CARD: C2');
    expect(edit()).toContain(`ready to paste:\n  ${DRY}  # `);
    sheet(DRY, 'CARD: C3');
    expect(edit()).not.toContain('ready to paste');
  });

  test('"verifies" is not said while the denied call would be denied again', () => {
    const { agent, sheet, readAll } = shop({ perPackage: true });
    const call = `touch ${TS} ${TSX}`;
    readAll();
    agent.run(call);
    expect(sheet(DRY, 'CARD: C2')).toMatch(
      /^The lines of your sheet are true[^]*CARD: C3[^]*UI line is missing[^]*new DRY line/,
    );
    expect(sheet(DRY, `DRY: ${MONEY} :: double`, 'CARD: C2, C3', 'UI: local state')).toMatch(/^Your sheet verifies/);
    expect(agent.run(call).denied).toBe(false);
    // That call is done with.
    expect(sheet('CARD: C4')).toMatch(
      /^Your sheet verifies\.\nIts cards cover packages\/db\/\*\*\..*\n.*DRY line.*\n.*UI line/,
    );
  });

  test('"verifies" comes with what another gate still waits for', () => {
    const { sheet, readAll } = shop({}, { gates: { 'required-reads': { files: ['docs/rules.md'] } } });
    readAll();
    expect(sheet(DRY, 'CARD: C2')).toContain('Before you edit, you still have to read docs/rules.md.');
  });

  test('after a denial, those are the rules for the denied file, not the list of the start', () => {
    const { project, agent, sheet, readAll } = shop({}, { gates: { 'required-reads': { always: true } } });
    const own = ['a', 'b', 'c', 'd'].map((name) => `.claude/rules/${name}.md`);
    project.write({ '.cursorrules': 'For all files.\n' });
    for (const rule of own) project.write({ [rule]: `---\npaths: packages/core/**\n---\nThe rule ${rule}.\n` });
    readAll();
    expect(agent.write(TS).denied).toBe(true);
    for (const rule of own.slice(1)) agent.read(rule);
    expect(sheet(DRY, 'CARD: C2')).toContain(`you still have to read ${own[0]}.`);
    agent.read(own[0]);
    expect(sheet(DRY, 'CARD: C2', '')).not.toContain('still have to');
    expect(agent.write(TS).denied).toBe(false);
  });

  test('a new "Paths:" line applies at the next write', () => {
    const { project, agent, sheet, readAll } = shop();
    readAll();
    sheet(DRY, 'CARD: C2');
    expect(agent.write('scripts/a.ts').denied).toBe(false);
    project.write({ [HUB]: `${FILES[HUB]}\n## C5. Scripts\nPaths: scripts/**\n` });
    expect(agent.write('scripts/a.ts').reason).toContain('CARD: C5 (Scripts)');
  });
});

test('the log has each accepted line once, masked and cut', () => {
  const { project, agent, sheet, readAll } = shop();
  sheet(DRY, 'CARD: C2');
  expect(project.log().flatMap(({ claims }) => claims ?? [])).toEqual([]);
  readAll();
  const lines = [DRY, 'CARD: C2', 'CARD: C3', `UI: none - only sets token=abc123 ${'and so on '.repeat(50)}`];
  for (const round of [1, 2]) {
    sheet(...lines, `Round ${round}`);
    expect([TS, TSX].map((file) => agent.write(file).denied)).toEqual([false, false]);
  }
  const claims = project.log().flatMap(({ claims }) => claims ?? []);
  expect(claims.map(({ label, target }) => [label, target])).toEqual([
    ['DRY', `${MONEY} :: formatPrice`],
    ['CARD', 'C3. Web'],
    ['CARD', 'C2. Core'],
    ['UI', undefined],
  ]);
  expect(claims[3].reason).toMatch(/^only sets token=\*\*\* .{277}\.\.\.$/);
});
