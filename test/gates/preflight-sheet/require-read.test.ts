import { expect, test } from 'vitest';
import { agentOf, HOSTS } from '../../support/agent.js';
import { PACKAGE_ROOT } from '../../support/files.js';
import { createProject } from '../../support/project.js';
import { pathWhereGit } from '../../support/search.js';
import { DRY, FILES, HUB, MONEY, shop, STRICT } from './shop.js';

const NEW_FILE = 'packages/core/tax.ts';
const LONG = `DRY: ${MONEY} :: cartTotal`;

test('an idle sheet opens only the package whose card and function were read', () => {
  const { agent, sheet } = shop();
  sheet(`DRY: ${MONEY} :: Cart.constructor`, 'CARD: C1', 'UI: x');
  const denied = () => ['core', 'web', 'db'].map((name) => agent.write(`packages/${name}/new.ts`).denied);
  // Asking again, once everything has been quoted, changes nothing.
  expect([denied(), denied()].flat()).not.toContain(false);
  sheet(`DRY: ${MONEY} :: Cart.constructor`, 'CARD: C2', 'UI: x');
  expect(denied()).toEqual([false, true, true]);
});

test.each(HOSTS)('%s: a denial quotes what is short, and that counts as shown', (host) => {
  const { agent, sheet } = shop({}, { host });
  expect(sheet(DRY, 'CARD: C2')).toMatch(/does not verify:\n- Read formatPrice: .*\n- Read the card C2: /);
  const { reason } = agent.write(NEW_FILE);
  expect(reason).toContain("return '$' + (cents / 100)");
  expect(reason).toContain('Money and schemas.');
  expect(reason.length).toBeLessThan(1200);
  expect(agent.write(NEW_FILE).denied).toBe(false);
});

test('what is long gets its exact read, and a part of it is not enough', () => {
  const { project, agent, sheet } = shop();
  sheet(LONG, 'CARD: C4');
  const { reason } = agent.write('packages/db/seed.ts');
  expect(reason).toContain(`Read {"file_path":"${project.path(MONEY)}","offset":14,"limit":64}`);
  expect(reason).toContain(`Read {"file_path":"${project.path(HUB)}","offset":18,"limit":44}`);
  agent.read(HUB, { from: 18, to: 61 });
  agent.read(MONEY, { from: 1, to: 20 });
  expect(agent.run('echo x > packages/db/seed.ts').reason).toMatch(/:\n- Read cartTotal: sed -n '14,77p' \S+money.ts$/);
  agent.run(`sed -n '14,77p' ${MONEY}`);
  expect(agent.write('packages/db/seed.ts').denied).toBe(false);
});

test('behind a barrel, the declaration itself must be shown', () => {
  const { agent, sheet } = shop();
  [HUB, 'packages/core/index.ts'].forEach((file) => agent.read(file));
  expect(sheet('DRY: packages/core/index.ts :: cartTotal', 'CARD: C2')).toContain(MONEY);
});

test("Cursor's own read before an edit shows nothing", () => {
  const { agent, sheet } = shop({}, { host: 'cursor' });
  agent.read(HUB);
  sheet(LONG, 'CARD: C2');
  expect([1, 2].map(() => agent.edit(MONEY, '* 2', '* 3').denied)).toEqual([true, true]);
  agent.read(MONEY);
  expect(agent.edit(MONEY, '* 2', '* 3').denied).toBe(false);
});

test('a call that arrives through two registrations gets the quotes both times', () => {
  const { project, agent, sheet } = shop({}, { host: 'cursor' });
  const twin = agentOf(project, 'cursor', { session: agent.session, registration: 'claude' });
  const ask = (id) => [agent, twin].map((each) => each.ask({ kind: 'write', path: NEW_FILE }, id).reason);
  sheet(DRY, 'CARD: C2');
  expect(ask('first')).toEqual(Array(2).fill(expect.stringContaining('Money and schemas.')));
  expect(ask('second')).toEqual([undefined, undefined]);
});

test('a further CARD line that is false or unread is pointed out at once', () => {
  const { agent, sheet } = shop();
  agent.read(MONEY);
  agent.read(HUB, { from: 1, to: 12 });
  expect(sheet(DRY, 'CARD: C2', 'CARD: C3', 'CARD: C44')).toMatch(
    /^Not every CARD.*\n.*no card "C44".*\n- Read the card C3/,
  );
});

test('a quote in a denial that a prohibition overrules was never heard', () => {
  const { agent, sheet } = shop({}, { gates: { 'read-only': { paths: ['packages/core/frozen.ts'] } } });
  sheet(DRY, 'CARD: C2');
  agent.write('packages/core/frozen.ts');
  expect(agent.write(NEW_FILE).denied).toBe(true);
});

test.each(HOSTS)('%s: what `find` printed counts as shown', (host) => {
  const { agent, sheet } = shop({}, { host });
  const find = `node ${PACKAGE_ROOT}/dist/preflight.cjs find cartTotal`;
  agent.read(HUB);
  if (host === 'claude') {
    agent.run(`${find} > /dev/null`);
    agent.run(`echo '${LONG}'`);
    expect(sheet(LONG, 'CARD: C2')).toContain('Read cartTotal');
  }
  agent.run(host === 'codex' ? `${find} --json` : find);
  expect(sheet(LONG, 'CARD: C2')).toMatch(/^Your sheet verifies/);
});

test('what a `reuse` message printed counts as shown, and a bare hint does not', () => {
  const { project, agent, sheet } = shop({ dry: { paths: ['**/*.tsx'] } }, { gates: { reuse: {} } });
  agent.read(HUB);
  expect(sheet(`${DRY}s`, 'CARD: C2')).toContain(`${DRY}\n`);
  expect(sheet(DRY, 'CARD: C2')).toContain('Read formatPrice');
  const copy = project.read(MONEY).split('\n\n')[0].replace('formatPrice', 'priceText');
  expect(agent.write(NEW_FILE, copy).context).toContain(DRY);
  expect(sheet(DRY, 'CARD: C2')).toMatch(/^Your sheet verifies/);
});

/** The shell analysis can't see what this writes. */
const put = (file, text) => `sh put.sh ${file} '${text}'`;

function scriptedShop(files) {
  const project = createProject({
    config: { gates: { 'preflight-sheet': STRICT } },
    files: { ...FILES, 'put.sh': 'printf %s "$2" > "$1"\n', ...files },
    git: true,
  });
  const agent = agentOf(project, 'claude');
  return { project, agent, sheet: (...lines) => agent.write(agent.sheet, `${lines.join('\n')}\n`).context };
}

const OLD = 'export function old() {\n  return 1;\n}\n// end\n';
const SCRATCH = 'export function scratch(a: number) {\n  return a + 1;\n}\n';

test.each([
  ['in a new file', 'notes/scratch.ts', (agent) => agent.write('notes/scratch.ts', SCRATCH)],
  ['by the shell', 'scratch.ts', (agent) => agent.run(`cat > scratch.ts <<'EOF'\n${SCRATCH}EOF`)],
  ['and then moved', 'b.ts', (agent) => [agent.write('a.ts', SCRATCH), agent.run('mv a.ts b.ts')]],
  ['into an old file', 'tools/old.ts', (agent) => agent.edit('tools/old.ts', '// end\n', SCRATCH)],
  ['by a script', 'scratch.ts', (agent) => agent.run(put('scratch.ts', SCRATCH))],
  ['by a script, into an old file', 'tools/old.ts', (agent) => agent.run(put('tools/old.ts', OLD + SCRATCH))],
  ['by a script, and then moved', 'b.ts', (agent) => [agent.run(put('a.ts', SCRATCH)), agent.run('mv a.ts b.ts')]],
  ['through a subagent', 'scratch.ts', (agent) => agent.spawn().write('scratch.ts', SCRATCH)],
])('a function that the agent wrote %s is refused', (_, file, write) => {
  const { agent, sheet } = scriptedShop({ 'tools/old.ts': OLD });
  write(agent);
  [HUB, file].forEach((each) => agent.read(each));
  sheet(`DRY: ${file} :: scratch`, 'CARD: C2');
  expect(agent.write(NEW_FILE).reason).toContain(`you wrote scratch in ${file} yourself`);
});

test("what a parent's script wrote is refused to its subagent, and isn't offered, but another session may name it", () => {
  const { project, agent } = scriptedShop();
  agent.run(put('scratch.ts', SCRATCH));
  const answerTo = (each) => {
    [HUB, 'scratch.ts'].forEach((file) => each.read(file));
    each.write(each.sheet, 'DRY: scratch.ts :: scratch\nCARD: C2\n');
    return each.write(NEW_FILE, SCRATCH.replace('scratch', 'scratchier'));
  };
  const { reason } = answerTo(agent.spawn());
  expect(reason).toContain('you wrote scratch in scratch.ts');
  expect(reason).not.toContain('DRY: scratch.ts');
  expect(answerTo(agentOf(project, 'claude')).denied).toBe(false);
});

test("a script that moves, reformats or renames a function does not make it the agent's", () => {
  const { project, agent, sheet } = scriptedShop({ 'a.ts': SCRATCH, 'b.ts': OLD, 'c.ts': OLD });
  agent.run(`${put('d.ts', `// Moved.\n${SCRATCH}`)} && ${put('a.ts', '')}`);
  agent.run(put('b.ts', 'export const old = () => 1;\n'));
  agent.run(put('c.ts', OLD.replace('old', 'older')));
  project.write({ 'c.ts': project.read('c.ts') + SCRATCH });
  [HUB, 'b.ts', 'c.ts', 'd.ts'].forEach((file) => agent.read(file));
  const lines = ['d.ts :: scratch', 'b.ts :: old', 'c.ts :: older', 'c.ts :: scratch'].map((each) => `DRY: ${each}`);
  expect(sheet(...lines, 'CARD: C2')).toMatch(/^Your sheet verifies/);
});

test('the hint for a false DRY line and the offers ask git once between them', () => {
  const { project, agent, sheet } = scriptedShop();
  sheet('DRY: gone.ts :: formatPrice', 'CARD: C2');
  const PATH = pathWhereGit('--stage', `echo asked >> "${project.root}/asked.txt"`);
  const { reason } = agentOf(project, 'claude', { session: agent.id, env: { PATH } }).write(NEW_FILE, SCRATCH);
  expect(reason).toMatch(/Did you mean:[^]*Closest to what you are writing/);
  expect(project.read('asked.txt')).toBe('asked\n');
});

test("editing a function, moving its file, or its arrival from someone else does not make it the agent's", () => {
  const { project, agent, sheet, readAll } = shop();
  readAll();
  sheet(DRY, 'CARD: C2');
  agent.edit(MONEY, '(cents: number) => cents * 2', '(cents: number, by = 2) => cents * by');
  agent.run(`mv ${MONEY} packages/core/cash.ts`);
  project.write({ 'packages/core/theirs.ts': SCRATCH });
  agent.read('packages/core/theirs.ts');
  const lines = ['DRY: packages/core/cash.ts :: double', 'DRY: packages/core/theirs.ts :: scratch'];
  expect(sheet(DRY, ...lines, 'CARD: C2')).toMatch(/^Your sheet verifies/);
});

test("a subagent relies on its parent's reading only with its parent's sheet", () => {
  const { agent, sheet, readAll } = shop();
  readAll();
  sheet(LONG, 'CARD: C2');
  const child = agent.spawn();
  expect(child.write(NEW_FILE).denied).toBe(false);
  expect(child.write(child.sheet, `${LONG}\nCARD: C2\n`).context).toContain('Read cartTotal');
});

test('`preflight check` agrees with the gate, and says what it could not check', () => {
  const { project, agent, sheet, readAll } = shop();
  const check = (path, ...flags) => project.cli(['check', path, ...flags]);
  sheet(DRY, 'CARD: C2');
  expect(check(agent.sheet)).toMatchObject({ status: 1, stdout: expect.stringContaining('has not read formatPrice') });
  readAll();
  expect(check(agent.sheet, '--for', NEW_FILE)).toMatchObject({ status: 0, stderr: '' });
  expect(check(agent.sheet, '--for', 'packages/web/a.ts').stdout).toContain('CARD: C3 (Web)');
  project.write({ 'draft.md': 'CARD: C4\n' });
  expect(check('draft.md')).toMatchObject({ status: 0, stderr: expect.stringMatching(/no session.*--for FILE/) });
  expect(['a.sql', 'a.ts'].map((name) => check('draft.md', '--for', `packages/db/${name}`).status)).toEqual([0, 1]);
});
