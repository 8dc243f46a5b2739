import { expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import gate from '../../gates/preflight-sheet.js';
import { agentOf } from '../support/agent.js';
import { createProject, STANDARD_FILES, TRUE_SHEET } from '../support/project.js';
import { relaxTimeLimits } from '../support/in-process/patience.mjs';

relaxTimeLimits();

const SHEET = '.preflight/state/preflight_test.md';
const DRY = 'DRY: src/math.ts :: calculateSceneBounds';
const withSheet = (name, text, rest = {}) => ({
  name,
  write: 'src/a.ts',
  ...rest,
  files: { [SHEET]: text, ...rest.files },
});
const changed = (search, replacement, rest) =>
  withSheet(`${search} as ${replacement}`, TRUE_SHEET.replace(search, replacement), rest);
const eachLine = (name, decorate) =>
  withSheet(
    name,
    TRUE_SHEET.replace(/^(\w+): (.*)$/gm, (_, label, value) => decorate(label, value)),
  );

const MENTIONS = {
  ui: {
    mentions: [
      { any: ['MobX', 'store'], ask: 'Where is the state?' },
      { any: ['stopPropagation'], ask: 'What stops the click?' },
    ],
  },
};
const TSX = { write: 'src/Panel.tsx' };
const BILLING = {
  write: 'packages/billing/a.ts',
  files: { 'packages/billing/HUB.md': '## B1. Invoices\n' },
  config: {
    overrides: [{ paths: ['packages/billing/**'], gates: { 'preflight-sheet': { hub: 'packages/billing/HUB.md' } } }],
  },
};
const PACKAGES = {
  options: { perPackage: true },
  files: {
    'packages/a/package.json': '{}',
    'packages/b/package.json': '{}',
    'packages/b/b.ts': 'export const b = () => 1;\n',
  },
};
const openA = { write: 'packages/a/x.ts' };

testGate(gate, {
  test,
  files: STANDARD_FILES,
  pass: [
    { write: 'notes.md' },
    { name: 'a hub among the guarded paths', write: 'src/HUB.md', options: { hub: './src/HUB.md' } },
    withSheet('clean', TRUE_SHEET),
    withSheet('BOM and CRLF', `\ufeff${TRUE_SHEET.replaceAll('\n', '\r\n')}`),
    withSheet(
      'a title, prose, blank lines, another order',
      `# UI: the new toolbar\n\nI will reuse the bounds.\n\nUI: none  \n\nCARD: C3 \n${DRY}\t`,
    ),
    withSheet('no-break spaces', TRUE_SHEET.replaceAll(' ', '\u00a0')),
    withSheet('a code fence', `\`\`\`text\n${TRUE_SHEET}\`\`\`\n`),
    withSheet('values under their labels', 'DRY:\n  src/math.ts :: calculateSceneBounds\nCARD:\n- C3\nUI:\n- none\n'),
    eachLine('lower case', (label, value) => `${label.toLowerCase()} : ${value}`),
    eachLine('full-width colons', (label, value) => `${label}：${value}`),
    eachLine('bold labels in a list', (label, value) => `- **${label}:** ${value}`),
    eachLine('bold words', (label, value) => `1. **${label}**: ${value}`),
    eachLine('bold lines in a quote', (label, value) => `> **${label}: ${value}**`),
    eachLine('underscores', (label, value) => `* __${label}:__ ${value}`),
    eachLine('ticked boxes', (label, value) => `- [x] ${label}: ${value}`),
    eachLine('headings', (label, value) => `## ${label}: ${value}`),
    eachLine('code spans', (label, value) => `\`${label}: ${value}\``),
    changed('src/math.ts :: calculateSceneBounds', '`src/math.ts` :: `calculateSceneBounds`'),
    changed(' :: ', '::'),
    changed('Bounds', 'Bounds()'),
    changed('Bounds', 'Bounds  # (points: number[]): Map<string, Foo::Bar>'),
    changed('Bounds', 'Bounds — already clamps.'),
    changed('Bounds', 'Bounds - wrapped, and src/new.ts :: fit will call it'),
    changed('src/', './src/'),
    changed('src/', 'src\\'),
    changed('math.ts', 'math.ts:42'),
    changed('C3', 'c3'),
    changed('C3', '#C3'),
    changed('C3', 'C3 (the bounds card)'),
    changed('C3', 'Scene bounds'),
    changed('none', '상태는 editorStore에 있음, клики остановлены', TSX),
    changed('none', 'None of it leaves the MobX store; e.stopPropagation()', { ...TSX, options: MENTIONS }),
    changed('none', 'in the MobX store,\n  and e.stopPropagation()', { ...TSX, options: MENTIONS }),
    changed('none', '\n- state: MobX\n- clicks: stopPropagation', { ...TSX, options: MENTIONS }),
    changed(DRY, 'DRY: none - a new area', { options: { allowNone: true }, reason: 'DRY: none - a new area' }),
    changed('C3', 'none — no card yet', { options: { allowNone: true }, reason: 'CARD: none - no card yet' }),
    changed('CARD: C3', 'CARD: C3\nCARD: B1', BILLING),
    withSheet('the function was renamed after it verified', TRUE_SHEET, {
      after: [{ write: { path: 'src/math.ts', content: 'export const renamed = () => 1;\n' } }],
    }),
    withSheet('the same package again', TRUE_SHEET, { ...PACKAGES, write: 'packages/a/y.ts', after: [openA] }),
    withSheet('a second package, with a new line', TRUE_SHEET, {
      ...PACKAGES,
      write: 'packages/b/y.ts',
      after: [openA, { run: `echo 'DRY: packages/b/b.ts :: b' >> ${SHEET}` }],
    }),
  ],
  deny: [
    { write: 'src/a.ts', says: [SHEET, 'DRY: <file>', 'CARD: <', 'UI: <', ' find NAME'], reason: 'deny-no-sheet' },
    withSheet('empty', '', {
      says: ['DRY line is missing', 'CARD line is missing', 'UI line is missing'],
      reason: 'deny-false-sheet',
    }),
    withSheet('the template', 'DRY: <file> :: <function>\nCARD: <id>\nUI: <where, or none>\n', {
      says: /DRY line still holds[^]*CARD line still holds[^]*UI line still holds/,
    }),
    withSheet('UTF-16', Buffer.from(`\ufeff${TRUE_SHEET}`, 'utf16le'), { says: 'not UTF-8' }),
    withSheet('a second DRY line that is false', `${TRUE_SHEET}DRY: src/a.ts :: a\n`, { says: 'plain value' }),
    changed('Bounds', 'Bound', { says: DRY }),
    changed('src/math.ts', 'src/a.ts', { says: DRY }),
    changed('src/math.ts', 'src/Math.ts', { says: /case/ }),
    changed('src/math.ts', '../math.ts', { says: 'outside' }),
    changed('src/math.ts', 'src', { says: 'folder' }),
    changed(' :: ', ' ', { says: ':: between them' }),
    changed('C3', 'С3', { says: ['Cyrillic', 'CARD: C3'] }),
    changed('C3', 'C3.1', { says: 'no card' }),
    changed('UI: none', 'UI:', { says: 'UI line is empty' }),
    changed('none', 'none - only a label', { ...TSX, says: 'src/Panel.tsx is interface code' }),
    ...['none # a label', 'none // a label', 'None needed.', '_none_', 'none\n  a label'].map((text) =>
      changed('none', text, { ...TSX, says: 'is interface code' }),
    ),
    changed('Bounds', 'Bounds, src/a.ts :: a', { says: 'plain value' }),
    changed('none', 'in the store', { ...TSX, options: MENTIONS, says: /:\n- UI: What stops the click\?[^\n]*$/ }),
    changed(DRY, 'DRY: none - a new area', { says: `DRY can't be "none"` }),
    changed(DRY, 'DRY: none', { options: { allowNone: true }, says: 'needs its reason' }),
    withSheet("the root's card for a package with its own hub", TRUE_SHEET, {
      ...BILLING,
      says: ['packages/billing/HUB.md', 'B1'],
    }),
    withSheet('a second package', TRUE_SHEET, {
      ...PACKAGES,
      write: 'packages/b/y.ts',
      after: [openA],
      says: 'first edit in packages/b',
    }),
  ],
});

test('an absolute path inside the project is a good DRY path', () => {
  const project = createProject();
  expect(agentOf(project).comply(TRUE_SHEET.replace('src/', `${project.root}/src/`)).context).toBe(
    'Your sheet verifies.',
  );
});

test('"it verifies" also says what the edit that was denied still needs', () => {
  const agent = agentOf(createProject());
  agent.write('src/Panel.tsx');
  expect(agent.comply().context).toMatch(
    /^Your sheet verifies\. An edit of src\/Panel\.tsx needs more:\n- UI can't be "none"/,
  );
});

test('the agent hears that its sheet verifies where only an override turns the gate on', () => {
  const agent = agentOf(
    createProject({ config: { overrides: [{ paths: ['src'], gates: { 'preflight-sheet': {} } }] } }),
  );
  expect(agent.write(agent.sheet, TRUE_SHEET).context).toBe('Your sheet verifies.');
});

test('the sheet can be written under read-only, and in a moved state folder', () => {
  const project = createProject({
    config: {
      stateDir: '.cursor/hooks/.state',
      gates: { 'preflight-sheet': {}, 'read-only': { paths: ['.cursor/**'] } },
    },
    git: true,
  });
  const agent = agentOf(project, 'cursor');
  const sheet = /sheet to (.*):/.exec(agent.write('src/a.ts').reason)[1];
  expect(sheet).toBe(`.cursor/hooks/.state/preflight_${agent.id}.md`);
  expect(agent.write(sheet, TRUE_SHEET).context).toBe('Your sheet verifies.');
  expect([agent.write('src/a.ts').denied, agent.write('.cursor/x').denied]).toEqual([false, true]);
  expect(project.read('.cursor/hooks/.state/.gitignore')).toBe('*\n');
});
