import { expect, test } from 'vitest';
import { agentOf, HOSTS } from '../../support/agent.js';
import { caseRows, playRow } from '../../support/case-rows.js';
import { createProject, REAL_PROCESSES, TRUE_SHEET } from '../../support/project.js';
import { pathWhereGit } from '../../support/search.js';
import { FILES, REWRITES } from './samples.js';

const ORIGINAL = 'DRY: src/orders.ts :: orderTotal';
const NEW_LINE = 'NEW: sumUp - it must take no rows at all\n';
const ON_WRITE = { reuse: { when: 'write' } };

const projectWith = (gates, options) => createProject({ config: { gates }, files: FILES, ...options });
const hintsIn = (project) => project.log().flatMap(({ hints = [] }) => hints);

test.each(caseRows('reuse'))('$kind: $steps.0.input.file_path', (row) =>
  expect(playRow(row).verdict).toBe(row.expected),
);

test.each(HOSTS)('%s is shown the original once, and its write passes', (host) => {
  const agent = agentOf(projectWith({ reuse: {} }), host);
  expect(agent.write('src/new.ts', REWRITES.sumUp)).toMatchObject({
    denied: false,
    context: expect.stringContaining(ORIGINAL),
  });
  expect(agent.edit('src/new.ts', '0.2', '0.3').context).toBeUndefined();
});

test.each(HOSTS)('%s is denied until its sheet has a NEW line', (host) => {
  const agent = agentOf(projectWith(ON_WRITE), host);
  expect(agent.write('src/new.ts', REWRITES.sumUp).reason).toContain(`.preflight/state/preflight_${agent.id}.md`);
  expect(agent.write(agent.sheet, NEW_LINE).denied).toBe(false);
  expect(agent.write('src/new.ts', REWRITES.sumUp)).toMatchObject({ denied: false, context: undefined });
});

test('advice is whole for a second delivery of one call, and not repeated for a later call', () => {
  const agent = agentOf(projectWith({ reuse: {} }));
  const ask = (id) => agent.ask({ kind: 'write', path: 'src/new.ts', content: REWRITES.sumUp }, id).context;
  expect([ask('one'), ask('one'), ask('two')].map((text) => text?.includes(ORIGINAL))).toEqual([true, true, undefined]);
});

test('the log has the hint and its answer, and the report counts no write as having got past', () => {
  const project = projectWith({ reuse: {} });
  const agent = agentOf(project);
  agent.write('src/new.ts', REWRITES.sumUp);
  expect(agent.write(agent.sheet, 'NEW: sumUp - <why>').context).toBe(
    'The NEW line for sumUp needs a reason after the name.',
  );
  agent.write(agent.sheet, NEW_LINE);
  agent.write(agent.sheet, `${NEW_LINE}\n`);
  const hint = { gate: 'reuse', file: 'src/new.ts', name: 'sumUp', candidates: ['src/orders.ts :: orderTotal'] };
  expect(hintsIn(project)).toEqual([hint, { ...hint, answer: 'new' }]);
  expect(JSON.parse(project.cli(['report', '--json']).stdout).gotPast.warnMode.count).toBe(0);
});

test.each([
  ['NEW: sumUp', 'needs a reason'],
  ['NEW: sumup - it takes no rows', 'must spell it sumUp'],
  [Buffer.from(NEW_LINE, 'utf16le'), 'is not UTF-8'],
])('a sheet of %j gets a denial that names the cause', (text, cause) => {
  const agent = agentOf(projectWith(ON_WRITE));
  agent.write(agent.sheet, String(text));
  expect(agent.write('src/new.ts', REWRITES.sumUp).reason).toContain(cause);
});

test('the NEW line may come in the same call as the function', () => {
  const agent = agentOf(projectWith(ON_WRITE));
  const command = `echo '${NEW_LINE.trim()}' >> ${agent.sheet}; cat > src/new.ts <<'EOF'\n${REWRITES.sumUp}EOF`;
  expect(agent.ask({ kind: 'run', command }).denied).toBe(false);
});

test("a subagent has its parent's NEW lines, and another session has not", () => {
  const project = projectWith(ON_WRITE);
  const parent = agentOf(project);
  parent.write(parent.sheet, NEW_LINE);
  expect(agentOf(project).write('src/new.ts', REWRITES.sumUp).denied).toBe(true);
  expect(parent.spawn().write('src/new.ts', REWRITES.sumUp).denied).toBe(false);
});

test("a subagent that writes only a NEW line still has its parent's other lines", () => {
  const parent = agentOf(projectWith({ ...ON_WRITE, 'preflight-sheet': {} }));
  parent.write(parent.sheet, TRUE_SHEET);
  const child = parent.spawn();
  expect(child.write('src/new.ts', REWRITES.sumUp).reason).toContain('NEW: sumUp');
  expect(child.write(child.sheet, NEW_LINE).context ?? '').not.toContain('does not verify');
  expect(child.write('src/new.ts', REWRITES.sumUp).denied).toBe(false);
});

test('a shown line verifies when it is pasted into a sheet', () => {
  const agent = agentOf(projectWith({ ...ON_WRITE, 'preflight-sheet': {} }));
  agent.write(agent.sheet, TRUE_SHEET);
  const [line] = /^DRY: .*/m.exec(agent.write('src/new.ts', REWRITES.sumUp).reason);
  expect(agent.write(agent.sheet, `${line}\nCARD: C3\nUI: none\n${NEW_LINE}`).context).toContain('Your sheet verifies');
});

test.each([{ 'read-only': {} }, { route: {} }, { 'required-reads': { files: ['docs/rules.md'] } }])(
  'the sheet can be written under %j',
  (other) => {
    const agent = agentOf(createProject({ config: { paths: ['**'], gates: { ...ON_WRITE, ...other } } }));
    expect(agent.write(agent.sheet, NEW_LINE).denied).toBe(false);
  },
);

test.each([
  ['warn', 'finish', false],
  ['warn', 'write', true],
  ['deny', 'finish', true],
  ['deny', 'write', true],
])('with duplicates at %s and reuse at %s, a copy is named once', (mode, when, denied) => {
  const agent = agentOf(projectWith({ duplicates: { mode }, reuse: { when } }));
  const answer = agent.write('src/new.ts', FILES['src/orders.ts'].replace('orderTotal', 'sumUp') + REWRITES.sleep);
  const text = answer.reason ?? answer.context;
  expect([answer.denied, text.match(/orderTotal/g).length]).toEqual([denied, 1]);
  // A denial comes without the advice, which waits for the write that passes.
  expect(text.includes('src/time.ts :: sleep')).toBe(!(denied && when === 'finish'));
});

test('a comment waives duplicates, which is logged, but not without a reason', () => {
  const project = projectWith({ duplicates: { mode: 'deny' } });
  const copy = (comment) => agentOf(project).write('src/new.ts', `// ${comment}\n${FILES['src/orders.ts']}`);
  expect(copy('preflight-ignore duplicates').reason).toContain('only with a reason');
  expect(copy('preflight-ignore duplicates: the worker has no imports').denied).toBe(false);
  expect(hintsIn(project).at(-1)).toMatchObject({ gate: 'duplicates', answer: 'ignored' });
});

test('a file of many new functions gets one short message, whose NEW line covers them all', () => {
  const names = 'invoice customer product coupon refund parcel review banner ticket wallet contract vendor'.split(' ');
  const finder = (name, verb) =>
    `export function ${verb}_${name}(id) {\n  const row = ${name}Table.get(id);\n  if (!row) throw new Error('no ${name}');\n  return row.${name}Data${verb === 'get' ? '' : ' ?? null'};\n}\n`;
  const files = Object.fromEntries(names.map((name) => [`src/features/${name}/queries.ts`, finder(name, 'get')]));
  const agent = agentOf(projectWith(ON_WRITE, { files }));
  const write = () => agent.write('src/new.ts', names.map((name) => finder(name, 'find')).join(''));
  const { reason } = write();
  expect(reason).toMatch(/^\d+ new functions in src\/new.ts[^]*For the other \d/);
  expect(reason.length).toBeLessThan(1200);
  agent.write(agent.sheet, /^NEW: .* - /m.exec(reason)[0] + 'these give null');
  expect(write().denied).toBe(false);
});

test('an agent that never answers is released', () => {
  const agent = agentOf(createProject({ config: { maxDeny: 2, gates: ON_WRITE }, files: FILES }));
  expect([1, 2, 3].map(() => agent.write('src/new.ts', REWRITES.sumUp).denied)).toEqual([true, true, false]);
});

test('when git hangs, the write passes and both searches are logged as cut short', () => {
  const project = projectWith({ ...ON_WRITE, duplicates: {} }, { git: true });
  const env = { ...REAL_PROCESSES, PATH: pathWhereGit('--stage', 'exec sleep 30') };
  expect(
    agentOf(project, 'claude', { env }).ask({ kind: 'write', path: 'src/new.ts', content: REWRITES.sumUp }).denied,
  ).toBe(false);
  expect(project.log().at(-1).cutShort).toEqual(['duplicates', 'reuse'].map((gate) => ({ gate, reason: 'time' })));
});

test('doctor finds no fault with a policy of reuse alone', () => {
  const { status, stdout } = projectWith(ON_WRITE, { git: true, hosts: ['claude'] }).cli(['doctor']);
  expect(status, stdout).toBe(0);
});
