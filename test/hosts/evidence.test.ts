import { spawnSync } from 'node:child_process';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claude } from '../../hosts/claude.js';
import { gateEventOf } from '../../hosts/gate-event.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { commitAll, numberedLines, scratchFolder, writeFiles } from '../support/files.js';
import { createProject } from '../support/project.js';
import { table } from '../support/shell.js';

const IMPORT = "import { shared } from './shared.js';\n";
const A = `${IMPORT}\nexport function alpha() {\n\treturn shared(1);\n}\n\nexport function beta() {\n\treturn shared(2);\n}\n`;
const root = commitAll(
  scratchFolder({
    'src/a.ts': A,
    'src/b.ts': `${IMPORT}export const b = 2;\n`,
    'src/old.ts': 'const kept = 1;\nconst changed = 1;\nconst last = 1;\n',
    'my docs/two-1-words.md': '\ufeff# Rules\r\n\r\n- Reuse first.\r\n- 먼저 읽기\r\n',
    'bare.md': 'first line\nno newline at the end',
    'run.sh': 'for i in 1; do\n  echo "$i"\ndone\necho done\n',
    'count.txt': '1\n',
  }),
);
writeFiles(root, { 'src/old.ts': 'const kept = 1;\nconst changed = 2;\nconst last = 1;\n' });

/** Such as `src/a.ts:3-5,7-`. */
async function credited(tool, input, output, succeeded = true) {
  const call = { phase: 'after', session: 's', tool, input, result: { succeeded, output } };
  const { actions } = await gateEventOf(call, { host: claude, cwd: root, time: Date.now() }, {});
  const reads = actions.filter((action) => action.kind === 'read' && !action.uncertain);
  return reads
    .map(({ path, found }) => `${relative(root, path)}:${found.map(({ from, to = '' }) => `${from}-${to}`)}`)
    .sort()
    .join(' ');
}

describe('what a real command prints earns credit for', () =>
  test.each(table`
  grep -n 'shared(1)' src/a.ts                         => src/a.ts:4-4
  grep -A2 'function beta' src/a.ts                    => src/a.ts:7-
  grep -rn --color=always import src                   => src/a.ts:1-2 src/b.ts:1-1
  grep -r -B1 'shared(2)' .                            => src/a.ts:7-8
  grep -rn -A1 Reuse 'my docs'                         => my docs/two-1-words.md:3-
  grep -h import src/a.ts src/b.ts                     => src/a.ts:1-2 src/b.ts:1-1
  git grep --heading -n import                         => src/a.ts:1-2 src/b.ts:1-1
  grep -v '^$' < src/a.ts                              => src/a.ts:1-
  cd src && sed -n '/alpha/,/}/p' a.ts                 => src/a.ts:3-6
  awk '/beta/ { print FILENAME ":" FNR ": " $0 }' src/*.ts  => src/a.ts:7-7
  sed -n 9p src/a.ts                                   => src/a.ts:9-
  nl -ba src/a.ts | sed -n '5,7p'                      => src/a.ts:5-7
  tail -n 3 src/a.ts | cat -n                          => src/a.ts:7-
  cat -A src/a.ts                                      => src/a.ts:1-
  cat bare.md src/b.ts                                 => bare.md:1- src/b.ts:1-
  cat 'my docs/two-1-words.md'                         => my docs/two-1-words.md:1-
  git show HEAD:src/old.ts                             => src/old.ts:1-1,3-
  cd src && git diff                                   => src/old.ts:1-
  git -C src blame -L3,4 a.ts                          => src/a.ts:3-4
  node -p "fs.readFileSync('src/b.ts', 'utf8')"        => src/b.ts:1-
  git status -s && cat src/b.ts; false                 => src/b.ts:1-
  head -c 45 src/a.ts                                  => src/a.ts:1-1
  cat src/b.ts; wc -l src/a.ts; grep -c x src/a.ts     => src/b.ts:1-
  false && cat src/a.ts; cat src/b.ts                  => src/b.ts:1-
  git diff --name-only; grep import src/b.ts           => src/b.ts:1-1
  sed -n 3p src/a.ts; grep import src/b.ts             => src/a.ts:3-3 src/b.ts:1-1
  grep -c 1 count.txt
  grep -o shared src/a.ts
  grep -rl shared src
  grep import src/a.ts > /dev/null; echo ok
  false && cat count.txt; echo 1
  bash run.sh
`)('%s', async (command, expected) => {
    const { stdout, status } = spawnSync('bash', ['-c', command], { cwd: root, encoding: 'utf8' });
    expect(await credited('Bash', { command }, stdout, status === 0)).toBe(expected);
  }));

test.each([
  ['Grep', { pattern: 'b' }, 'src/b.ts:2:export const b = 2;', 'src/b.ts:2-'],
  ['Grep', { pattern: 'b' }, 'Found 2 files\nsrc/a.ts\nsrc/b.ts', ''],
  ['grep_search', { dir_path: 'src' }, 'Found 1 match:\n---\nFile: b.ts\nL2: export const b = 2;\n---', 'src/b.ts:2-'],
  [
    'grep_search',
    { query: 'b' },
    `<match path="${root}/src/b.ts" line=2>\nexport const b = 2;\n</match>`,
    'src/b.ts:2-',
  ],
  [
    'mcp__serena__find_symbol',
    {},
    JSON.stringify([{ relative_path: 'src/a.ts', body: A.split('\n\n')[1] }]),
    'src/a.ts:3-6',
  ],
  ['mcp__fs__read_text_file', { path: 'src/b.ts' }, IMPORT, 'src/b.ts:1-1'],
  ['Monitor', { command: 'cat src/b.ts' }, '', ''],
  ['WebFetch', { url: 'https://example.com' }, 'src/b.ts:2:export const b = 2;', ''],
])('the result of %s %#', async (tool, input, output, expected) =>
  expect(await credited(tool, input, output)).toBe(expected),
);

describe('through the hook', () => {
  const gates = { 'required-reads': { files: ['docs/rules.md'], scoped: false }, 'read-before-edit': { exact: true } };
  const project = createProject({ config: { gates }, files: { 'src/a.ts': A }, git: true });
  const isOpen = (agent) => !agent.ask({ kind: 'write', path: 'src/new.ts' }).denied;

  test.each(HOSTS)('%s: a branch and a search earn credit', (host) => {
    const agent = agentOf(project, host);
    agent.run('git status -s && cat docs/rules.md; grep -rn -A2 alpha src');
    const edit = (search) => agent.ask({ kind: 'edit', path: 'src/a.ts', search, replacement: 'x' }).denied;
    // Cursor hides ranges, so there any read of a file will do.
    expect([edit('shared(1)'), edit('shared(2)')]).toEqual([false, host !== 'cursor']);
  });

  test('a search through many files counts for its lines alone, also after an edit', () => {
    project.write(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`src/many/f${n}.ts`, A])));
    const agent = agentOf(project);
    agent.run('cat docs/rules.md; grep -rn "shared(1)" src/many');
    const edit = (search) => agent.edit('src/many/f3.ts', search, 'shared(3)').denied;
    expect([edit('shared(1)'), edit('shared(3)'), edit('shared(2)')]).toEqual([false, false, true]);
  });

  test('a replay gives the credit that the hook gave', () =>
    expect(JSON.parse(project.cli(['replay', '--config', 'preflight.config.json', '--json']).stdout)).toMatchObject({
      changes: [],
    }));

  const text = project.read('docs/rules.md');
  test.each([
    ['that ended', { output: text, exitCode: 0 }, true],
    ['in the background', { shell_id: 1, pid: 2 }, false],
    ['that was refused', { output: '', exitCode: 0 }, false],
    ['with over 40,000 bytes of output', { output: text + 'é'.repeat(20_000), exitCode: 0 }, false],
  ])('Cursor: a command %s', (_, output, expected) => {
    const agent = agentOf(project, 'cursor');
    const { payload } = agent.ask({ kind: 'run', command: 'cat docs/rules.md log' });
    agent.send({ ...payload, hook_event_name: 'postToolUse', tool_output: JSON.stringify(output) });
    expect(isOpen(agent)).toBe(expected);
  });
});

describe('VS Code', () => {
  const gates = { 'required-reads': { files: ['docs/rules.md'], scoped: false }, 'preflight-sheet': {} };
  const project = createProject({ config: { gates }, files: { 'docs/rules.md': numberedLines(2100) } });
  const send = (session_id, hook_event_name, fields) =>
    agentOf(project, 'copilot').send({
      hook_event_name,
      session_id,
      cwd: project.root,
      timestamp: '2026-01-01T00:00:00Z',
      ...fields,
    });
  const denial = (session) =>
    send(session, 'PreToolUse', {
      tool_name: 'create_file',
      tool_input: { filePath: project.path('src/new.ts'), content: '' },
    }).reason;
  const read = (range) =>
    send('s', 'PostToolUse', {
      tool_name: 'read_file',
      tool_input: { filePath: project.path('docs/rules.md'), ...range },
      tool_response: '',
    });

  test('a read with no range shows 2,000 lines', () => {
    read({});
    expect(denial('s')).toContain('2001');
    read({ offset: 2001 });
    expect(denial('s')).not.toContain('docs/rules.md');
  });

  test('a subagent is briefed with the sheet that its calls are held to', () => {
    const sheetIn = (text) => /preflight_\S+\.md/.exec(text)[0];
    send('t', 'SessionStart', { source: 'new' });
    expect(sheetIn(send('t', 'SubagentStart', { agent_id: 'helper', agent_type: 'Plan' }).context)).toBe(
      sheetIn(denial('t')),
    );
  });
});
