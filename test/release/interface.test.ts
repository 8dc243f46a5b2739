// The names that users' programs rely on. The types are checked in test/package/released-types.test.ts.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configKeys, flagsIn, missingFrom, PACKAGE_ROOT, PLAIN_ENV, released } from './released.js';

// A package can ask for itself by name, which goes through its `exports`.
const load = createRequire(join(PACKAGE_ROOT, 'package.json'));
const { files, values, commands, presets } = released('interface.json');

test('the entry points are where they were', () => {
  for (const [name, file] of Object.entries(files)) expect(load.resolve(name)).toBe(join(PACKAGE_ROOT, file));
  expect(load('preflight-gate/package.json').bin.preflight).toBe('dist/preflight.cjs');
});

test.each(Object.entries(values))('%s exports its functions', (name, functions) => {
  for (const each of functions) expect(load(name)[each], each).toBeTypeOf('function');
});

test.each(Object.entries(commands))('preflight %s has its flags', (command, flags) => {
  const args = [join(PACKAGE_ROOT, 'dist/preflight.cjs'), command, '--help'];
  const help = execFileSync(process.execPath, args, { encoding: 'utf8', env: PLAIN_ENV });
  expect(help).toContain(`preflight ${command}`);
  expect(missingFrom(flagsIn(help), flags)).toEqual([]);
  if (command === 'init') expect(missingFrom(help.split(/[\s,]+/), presets)).toEqual([]);
});

test('every config key keeps its types and its default', () => {
  expect(missingFrom(configKeys(load('preflight-gate/schema.json')), released('config-keys.json'))).toEqual([]);
});

describe("a team's tests of its gate still run", () => {
  const { advise, defineGate, deny, pass, resultingText } = load('preflight-gate');
  const gate = defineGate({
    id: 'no-word',
    kind: 'prohibition',
    description: 'Keeps a word out of files.',
    options: ({ z }) => ({ word: z.string() }),
    before({ writes, runs, options, agent }) {
      if (runs.length > 0) return agent.facts.last('wrote') ? advise('Run the tests too.') : undefined;
      const write = writes.find((each) => resultingText(each)?.includes(options.word));
      return write ? deny(`${write.file} has it.`, { reason: 'deny-word' }) : pass({ factsIfAllowed: { wrote: true } });
    },
  });
  const edit = { path: 'a.ts', edits: [{ search: 'done', replacement: 'TODO' }] };
  load('preflight-gate/testing').testGate(gate, {
    test,
    options: { word: 'TODO' },
    files: { 'a.ts': '// done\n' },
    pass: [{ run: 'ls' }, { write: edit, options: { word: 'FIXME' } }],
    warn: [{ run: 'ls', after: [{ write: 'b.ts' }], says: /tests/ }],
    deny: [{ write: edit, says: 'a.ts has it.', reason: 'deny-word' }],
  });
});
