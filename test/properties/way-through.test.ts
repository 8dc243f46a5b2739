// Whatever gates are combined, an agent that does what a procedural denial says gets its edit through, with no release.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { policyIn } from '../support/policy.js';
import { PolicyRun } from '../../engine/run/policy-run.js';
import { judge } from '../../engine/run/runner.js';
import { gateEventOf } from '../../hosts/gate-event.js';
import { numberedLines, scratchFolder, writeFiles } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';
import { relaxTimeLimits } from '../support/in-process/patience.mjs';

relaxTimeLimits();

const PACKAGES = ['a', 'b'];
const BIG = numberedLines(1200, '// line');
const FILES = {
  'RULES.md': BIG,
  'PRODUCT_TOOLS_AGENT_HUB.md': `## C1. Everything\n## C2. A\nPaths: packages/a/**\n## C3. Views\nPaths: packages/a/*.tsx\n${'Advice.\n'.repeat(300)}`,
  'packages/b/HUB.md': '## B1. Billing\nPaths: packages/b/*.ts\n',
  ...Object.fromEntries(
    [1, 2, 3, 4, 5].map((n) => [
      `.cursor/rules/r${n}.mdc`,
      `---\nglobs: ${n % 2 ? '*.tsx' : 'packages/b/**'}\n---\n${BIG}`,
    ]),
  ),
  ...Object.fromEntries(
    PACKAGES.flatMap((name) => [
      [`packages/${name}/package.json`, '{}'],
      [`packages/${name}/AGENTS.md`, 'Rules.\n'],
      [`packages/${name}/lib.py`, `def ${name}_one(): pass\ndef ${name}_two(): pass\n`],
      [`packages/${name}/big.ts`, BIG],
      [`packages/${name}/View.tsx`, '// view\n'],
    ]),
  ),
};

const optional = (shape) => fc.record(shape, { requiredKeys: [] });
const config = fc.record({
  maxDeny: fc.constant(50),
  paths: fc.constantFrom(['packages/**'], ['**']),
  stateDir: fc.constantFrom(undefined, '.cursor/hooks/.state', 'packages/.state'),
  gates: optional({
    'required-reads': fc.record({
      files: fc.subarray(['RULES.md', 'gone.md', '.cursor/rules/*.mdc']),
      scoped: fc.boolean(),
    }),
    'preflight-sheet': optional({
      perPackage: fc.boolean(),
      requireRead: fc.boolean(),
      cardPaths: fc.boolean(),
      dry: optional({ paths: fc.constant(['**/*.ts']), symbols: fc.boolean() }),
      ui: optional({
        always: fc.boolean(),
        ask: fc.constant('Which store?'),
        mentions: fc.constant([{ any: ['MobX'], ask: 'Where?' }]),
      }),
    }),
    'read-before-edit': optional({ exact: fc.boolean() }),
    'read-guard': fc.constant({}),
    'read-only': fc.constant({ paths: ['**', '!packages/[ab]/**'] }),
    frontmatter: fc.constant({ rules: [{ paths: ['**/*.md'], require: ['name'] }] }),
    redirect: fc.constant({ rules: [{ from: '.preflight', to: 'elsewhere', why: 'Moved.' }] }),
    commands: fc.constant({ rules: [{ run: ['git commit'] }], strict: true }),
  }),
  overrides: fc.constantFrom(
    [],
    [{ paths: ['packages/b/**'], gates: { 'preflight-sheet': { hub: 'packages/b/HUB.md' } } }],
  ),
});
const target = fc
  .tuple(fc.constantFrom(...PACKAGES), fc.constantFrom('big.ts', 'View.tsx', 'new.ts'))
  .map(([name, file]) => `packages/${name}/${file}`);

/** Knows the repository's functions, and otherwise only what it is told. */
class ObedientAgent {
  calls = 0;
  sheet = {
    lines: [],
    unusedFunctions: PACKAGES.flatMap((name) =>
      ['one', 'two'].map((which) => `DRY: packages/${name}/lib.py :: ${name}_${which}`),
    ),
  };

  constructor(policy, byShell) {
    Object.assign(this, { policy, byShell });
  }

  async send(call) {
    const origin = {
      host: { name: 'claude' },
      registration: 'test',
      source: 'agent',
      time: Date.now(),
      cwd: this.policy.root,
    };
    const event = await gateEventOf({ session: 's', ...call }, origin, {});
    return judge(event, [new PolicyRun(event, this.policy)]);
  }

  async call(tool, input, perform) {
    const call = { tool, input, callId: String(++this.calls) };
    const { denial, gates } = await this.send({ ...call, phase: 'before' });
    expect(gates.filter(({ decision, reason }) => decision === 'released' || reason === 'gate-failed')).toEqual([]);
    if (denial) return denial;
    perform?.();
    this.heard = (await this.send({ ...call, phase: 'after', result: { succeeded: true } })).advice ?? '';
  }

  read(path, limit) {
    return this.byShell
      ? this.call('Bash', { command: `${limit ? `head -${limit}` : 'cat'} ${path}` })
      : this.call('Read', { path, limit });
  }

  write(path, content) {
    const perform = () => writeFiles(this.policy.root, { [path]: content });
    return this.byShell
      ? this.call('Bash', { command: `cat > ${path} <<'EOF'\n${content}EOF` }, perform)
      : this.call('Write', { path, content }, perform);
  }

  async obey(denial) {
    for (const [, input] of denial.matchAll(/Read (\{.*\})$/gm))
      expect(await this.call('Read', JSON.parse(input))).toBeUndefined();
    for (const [command] of denial.matchAll(/sed -n '\d+,\d+p' \S+/g))
      expect(await this.call('Bash', { command })).toBeUndefined();
    for (const [, file] of denial.matchAll(/^- (\S+\.mdc?)(?: \(.*\))?$/gm))
      expect(await this.read(file)).toBeUndefined();
    for (const [, file] of denial.matchAll(/^Read (\S+) before you change it\. The part/gm))
      expect(await this.read(file, 20)).toBeUndefined();
    this.sheet.path ??= /\S+preflight_s\.md/.exec(denial)?.[0];
    const { path, lines, unusedFunctions } = this.sheet;
    const count = lines.length;
    if (/DRY: <|new DRY line/.test(denial)) lines.push(unusedFunctions.shift());
    for (const [, hub] of denial.matchAll(/(?:heading in|CARD:) (\S+\.md)/g))
      lines.push(`CARD: ${/## (\w+)/.exec(readFileSync(`${this.policy.root}/${hub}`, 'utf8'))[1]}`);
    for (const [line] of denial.matchAll(/^ *CARD: \w+ \(.*/gm)) lines.push(line.trim());
    if (/UI: <.*or none>/i.test(denial)) lines.push('UI: none');
    else if (/UI: <|UI can't|\(mention/.test(denial))
      lines.push(`UI: in the store ${/\(mention (\w+)/.exec(denial)?.[1] ?? ''}`);
    if (lines.length === count) return;
    expect(await this.write(path, `${lines.join('\n')}\n`)).toBeUndefined();
    await this.obey(this.heard);
  }
}

test('doing what a procedural denial says always gets the agent through', async () => {
  const day = fc.array(fc.record({ target, compactFirst: fc.boolean() }), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(config, day, fc.boolean(), async (policy, edits, byShell) => {
      const agent = new ObedientAgent(await policyIn(scratchFolder(FILES), JSON.stringify(policy)), byShell);
      for (const edit of edits) {
        if (edit.compactFirst) await agent.send({ phase: 'compact' });
        const denials = [];
        for (let denial; (denial = await agent.write(edit.target, '//\n')); await agent.obey(denial)) {
          expect(denials.push(denial), denials.join('\n---\n')).toBeLessThanOrEqual(1);
        }
      }
    }),
    fuzzOptions(20),
  );
});
