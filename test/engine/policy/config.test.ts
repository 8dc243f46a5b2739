import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { policyIn } from '../../support/policy.js';
import { overridesFor, settingUnder } from '../../../engine/policy/policy.js';
import { builtInGates } from '../../../gates/index.js';
import { agentOf } from '../../support/agent.js';
import { PACKAGE_ROOT } from '../../support/files.js';
import { createProject, STANDARD_CONFIG } from '../../support/project.js';

const compile = (config) => policyIn('/project', typeof config === 'string' ? config : JSON.stringify(config, null, 2));
const CLEAN = JSON.stringify(STANDARD_CONFIG, null, 2);

test('the defaults', async () => {
  expect(await compile({ gates: { 'preflight-sheet': {}, duplicates: {} } })).toMatchObject({
    maxDeny: 6,
    paths: { patterns: ['src/**', 'packages/**', 'scripts/**'] },
    stateDir: '/project/.preflight/state',
    hubs: ['PRODUCT_TOOLS_AGENT_HUB.md'],
    gates: { 'self-protect': { mode: 'deny' }, 'preflight-sheet': { mode: 'deny' }, duplicates: { mode: 'warn' } },
  });
});

test.each([
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['comments', `// policy\n${CLEAN.replace('{', '{ /* ours */')}`],
  ['trailing commas', CLEAN.replace('"docs/rules.md"', '"docs/rules.md",')],
  ['tabs and no-break spaces', CLEAN.replaceAll('    ', '\t').replaceAll(': ', ':\u00a0')],
])('a config with %s is the clean one', async (_, text) => {
  expect(await compile(text)).toEqual(await compile(CLEAN));
});

test.each([
  ['', /line 1: the file is empty/],
  ['[]', /one object/],
  ['{\n"version": 1\n"maxDeny": 2 }', /^preflight\.config\.json, line 3: comma expected/],
  ['{\n“version”: 1 }', /line 2: .*straight double quotes/],
  ['{ "stateDir": "a\\state" }', /write paths with \//],
  [{ version: 2 }, /upgrade preflight-gate/],
  [{ maxDeny: '6' }, /line 2: maxDeny: expected number, received string/],
  [{ maxDeny: 0 }, /maxDeny/],
  [{ paths: [''] }, /paths\[0\]: a glob is empty/],
  [{ paths: ['*a*a*a*a*a*a*b'] }, /stars/],
  [{ stateDir: '.' }, /folder of its own/],
  [{ gates: { 'required-reads': { mode: 'block' } } }, /line 4: gates\.required-reads\.mode: .*"deny"\|"warn"\|"off"/],
  [{ gates: { redirect: { rules: [{ form: 'a', to: 'b' }] } } }, /from.* missing[^]*Did you mean "from"/],
  [
    { overrides: [{ paths: ['a/**'], gates: { 'preflight-sheet': { hub: 3 } } }] },
    /overrides\[0\]\.gates\.preflight-sheet\.hub/,
  ],
])('a fault names its line and cause: %j', async (config, message) => {
  await expect(compile(config)).rejects.toThrow(message);
});

test.each([
  [{ MAX_DENY: 3 }, 'line 2: unknown key "MAX_DENY" is ignored. Did you mean "maxDeny"?'],
  [{ gates: { 'required-read': {} } }, 'Did you mean "required-reads"?'],
  [{ gates: { 'preflight-sheet': { ui: { mention: [] } } } }, 'Did you mean "mentions"?'],
  [{ overrides: [{ paths: ['a'], gates: { 'preflight-sheet': { hbu: 'x' } } }] }, 'Did you mean "hub"?'],
  ['{ "maxDeny": 1, "maxDeny": 2 }', '"maxDeny" is given twice'],
])('a slip is a warning: %j', async (config, warning) => {
  expect((await compile(config)).warnings).toEqual([expect.stringContaining(warning)]);
});

test('overrides merge over the gate in order, and can turn a gate on or off', async () => {
  const policy = await compile({
    gates: { 'preflight-sheet': { allowNone: true } },
    overrides: [
      {
        paths: ['packages/**'],
        gates: { 'preflight-sheet': { hub: 'P.md', perPackage: true }, 'read-before-edit': {} },
      },
      { paths: ['packages/b/**'], gates: { 'preflight-sheet': { hub: 'B.md', mode: 'warn' } } },
      { paths: ['packages/old'], gates: { 'preflight-sheet': { mode: 'off' } } },
    ],
  });
  const setting = (gate, file) => settingUnder(policy, gate, overridesFor(policy, file));
  expect(setting('preflight-sheet', 'packages/b/x.ts')).toMatchObject({
    mode: 'warn',
    options: { hub: 'B.md', perPackage: true, allowNone: true },
  });
  expect(setting('preflight-sheet', 'packages/old/x.ts')).toBeUndefined();
  expect(['src/x.ts', 'packages/a/x.ts'].map((file) => setting('read-before-edit', file)?.mode)).toEqual([
    undefined,
    'deny',
  ]);
});

test('schema.json describes every gate', () => {
  const { properties } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'schema.json'), 'utf8'));
  expect(Object.keys(properties.gates.properties)).toEqual(Object.keys(builtInGates));
  expect(properties.gates.properties['preflight-sheet'].properties.hub).toMatchObject({
    type: 'string',
    description: expect.any(String),
  });
});

describe('in a hook', () => {
  test('an edit of the config applies to the next call, and a slip is shown', () => {
    const project = createProject();
    const agent = agentOf(project);
    expect(agent.write('src/a.ts').denied).toBe(true);
    project.write({ 'preflight.config.json': { maxDney: 2 } });
    expect(agent.write('src/a.ts')).toMatchObject({
      denied: false,
      notice: expect.stringContaining('Did you mean "maxDeny"?'),
    });
  });

  test.each(['claude', 'cursor'])(
    'while it is broken, the last valid one applies, the person is told and the agent may repair it (%s)',
    (host) => {
      const project = createProject();
      const agent = agentOf(project, host);
      agent.start();
      project.write({ 'preflight.config.json': '{\n  "gates": {,\n}' });
      const { reason, notice } = agent.write('src/a.ts');
      expect(reason).toContain('docs/rules.md');
      expect(notice ?? reason).toMatch(/preflight\.config\.json, line 2: [^]*last valid config applies/);
      expect(agent.write('.preflight/hook.cjs').denied).toBe(true);
      expect([
        agent.write('preflight.config.json', CLEAN).denied,
        agent.write('preflight.config.json', '{}').denied,
      ]).toEqual([false, true]);
    },
  );

  test('with no valid one yet, writes are denied with the cause until MAX_DENY, and reads pass', () => {
    const agent = agentOf(createProject({ config: '{ "maxDeny": "many" }' }));
    expect([agent.read('src/a.ts').denied, agent.run('ls').denied]).toEqual([false, false]);
    const attempts = Array.from({ length: 7 }, () => agent.ask({ kind: 'write', path: 'notes.md' }));
    expect(attempts[0].reason).toMatch(/line 1: maxDeny: expected number[^]*Repair preflight\.config\.json/);
    expect(attempts.map(({ denied }) => denied)).toEqual([true, true, true, true, true, true, false]);
  });

  test('a config saved as UTF-16 is reported as that, and can be repaired', () => {
    const agent = agentOf(createProject({ config: Buffer.from(`\ufeff${CLEAN}`, 'utf16le') }));
    expect(agent.write('src/a.ts').reason).toContain('not UTF-8');
    expect(agent.write('preflight.config.json', CLEAN).denied).toBe(false);
  });

  test('a prohibition is shown alone, and spends no denial', () => {
    const project = createProject({
      config: {
        maxDeny: 1,
        gates: { ...STANDARD_CONFIG.gates, 'read-only': { paths: ['src/a.ts'], instead: 'Ask first.' } },
      },
    });
    const agent = agentOf(project);
    for (let i = 0; i < 2; i++) expect(agent.write('src/a.ts').reason).toMatch(/^(?![^]*rules\.md)[^]*Ask first\./);
    expect(agent.write('src/b.ts').reason).toContain('docs/rules.md');
  });
});

test('an agent whose advice comes late is not told after its repair that the config is broken', () => {
  const project = createProject({ config: '{' });
  const agent = agentOf(project, 'gemini');
  expect(agent.write('preflight.config.json', '{}')).toMatchObject({ denied: false, context: undefined });
});
