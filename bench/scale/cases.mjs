// What the scale benchmark measures. Each case checks the reply, so that a quick failure can't pass for speed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  firstFunction,
  functionName,
  functionSource,
  packageFolder,
  sourcePath,
  UNUSED_FUNCTION,
} from './monorepo.mjs';

export const PACKAGE_ROOT = join(import.meta.dirname, '../..');
export const GATES = {
  'required-reads': { files: ['AGENTS.md'] },
  'preflight-sheet': {},
  'read-before-edit': {},
  duplicates: {},
  reuse: {},
};

export const cli = (...args) => ({ args: [join(PACKAGE_ROOT, 'dist/preflight.cjs'), ...args] });

/** With `memory`, a shell starts Node, since a child's peak memory begins at its parent's. */
export function run({ root, env }, { args, input, expected, statuses = [0] }, { memory } = {}) {
  const preload = ['--require', join(import.meta.dirname, 'peak-memory.cjs')];
  const [program, ...rest] = memory
    ? ['sh', '-c', '"$@"; exit $?', 'sh', process.execPath, ...preload, ...args]
    : [process.execPath, ...args];
  const started = performance.now();
  const { stdout, stderr, status, output } = spawnSync(program, rest, {
    cwd: root,
    env,
    input,
    encoding: 'utf8',
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const ms = performance.now() - started;
  assert.ok(statuses.includes(status), stdout + stderr);
  return { ms, stdout, megabytes: Number(output[3]) / 1024, answered: !expected || expected.test(stdout) };
}

const TARGET = sourcePath(0);
const withSlip = (name) => name.slice(0, 5) + name[6] + name[5] + name.slice(7);

/** A Claude Code session that has read what it must, and written a sheet with this DRY function. */
function session(repo, dryName) {
  const id = randomUUID();
  const hook = (hook_event_name, fields) => ({
    args: [join(repo.root, '.preflight/hook.cjs'), 'claude'],
    input: JSON.stringify({
      session_id: id,
      transcript_path: '/t.jsonl',
      cwd: repo.root,
      hook_event_name,
      tool_use_id: randomUUID(),
      ...fields,
    }),
  });
  const tool = (tool_name, file, input) => ({ tool_name, tool_input: { file_path: join(repo.root, file), ...input } });
  if (dryName) {
    for (const file of ['AGENTS.md', `.cursor/rules/${packageFolder(0).replace('packages/', '')}.mdc`, TARGET]) {
      const content = readFileSync(join(repo.root, file), 'utf8');
      const lines = content.split('\n').length;
      run(
        repo,
        hook('PostToolUse', {
          ...tool('Read', file),
          tool_response: { type: 'text', file: { content, startLine: 1, numLines: lines, totalLines: lines } },
        }),
      );
    }
    writeFileSync(
      join(repo.root, `.preflight/state/preflight_${id}.md`),
      `DRY: ${TARGET} :: ${dryName}\nCARD: C1\nUI: none\n`,
    );
  }
  return {
    start: () => hook('SessionStart', { source: 'startup' }),
    edit: () =>
      hook('PreToolUse', tool('Edit', TARGET, { old_string: 'let total = 0;', new_string: 'let total = 1;' })),
    write: (content) => hook('PreToolUse', tool('Write', `${packageFolder(0)}/src/added.ts`, { content })),
  };
}

function openSession(repo) {
  const open = session(repo, functionName(0));
  run(repo, open.edit());
  return open;
}

/** Each `next` prepares one run. The function looked for is in the last package, which a search reaches last. */
export function casesFor(repo) {
  const far = firstFunction(repo.size - 1) + 1;
  const name = functionName(far);
  const namesIt = new RegExp(`${sourcePath(repo.size - 1)} :: ${name}`);
  const editing = openSession(repo);
  return [
    { label: 'passing call', often: true, next: () => ({ ...editing.edit(), expected: /^\{\}\n$/ }) },
    { label: 'session start', limitMs: 500, next: () => ({ ...session(repo).start(), expected: /AGENTS\.md/ }) },
    { label: 'denial, wrong file', limitMs: 2000, next: () => ({ ...session(repo, name).edit(), expected: namesIt }) },
    {
      label: 'denial, wrong file and name',
      limitMs: 2000,
      next: () => ({ ...session(repo, withSlip(name)).edit(), expected: namesIt }),
    },
    { label: 'find', limitMs: 2000, next: () => ({ ...cli('find', name), expected: namesIt }) },
    { label: 'find, with a typo', limitMs: 2000, next: () => ({ ...cli('find', withSlip(name)), expected: namesIt }) },
    {
      label: 'find, a common word',
      limitMs: 2000,
      next: () => ({ ...cli('find', 'total'), expected: /^DRY: .*Total/ }),
    },
    {
      label: 'find, in a changed file',
      limitMs: 2000,
      next: () => ({
        ...cli('find', functionName(UNUSED_FUNCTION)),
        expected: new RegExp(functionName(UNUSED_FUNCTION)),
      }),
    },
    {
      label: 'find, by words',
      limitMs: 2000,
      next: () => ({ ...cli('find', name.replace(/[A-Z]/g, ' $&').toLowerCase()), expected: namesIt }),
    },
    {
      label: 'a write that adds a copy',
      limitMs: 1500,
      next: () => ({ ...openSession(repo).write(functionSource(far, 'addUp')), expected: new RegExp(name) }),
    },
    {
      label: 'a write that adds a near copy',
      limitMs: 1500,
      next: () => ({
        ...openSession(repo).write(functionSource(far, name).replace('round', 'floor')),
        expected: namesIt,
      }),
    },
  ];
}
