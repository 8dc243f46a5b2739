import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import gate from '../../gates/read-before-edit.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { caseRows, playRow } from '../support/case-rows.js';
import { createProject } from '../support/project.js';

const line = (n) => `export const v${n} = ${n};\n`;
const lines = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => line(from + at)).join('');
const BIG = lines(1, 1500);
const TWINS = 'function a() {\n  log();\n  return null;\n}\n\nfunction b() {\n  log();\n  return null;\n}\n';

const read = (from, to, path = 'src/big.ts') => ({ read: { path, range: { from, to } } });
const edit = (search, replacement, path = 'src/big.ts', all = false) => ({
  write: { path, edits: [{ search, replacement, all }] },
});
const change = (n, path) => edit(line(n), `export const v${n} = 0;\n`, path);
const patch = (body) => ({ run: `apply_patch <<'EOF'\n*** Begin Patch\n${body}*** End Patch\nEOF` });
const patchLine = (n, move = '') => patch(`*** Update File: src/big.ts\n${move}@@\n-${line(n)}+// gone\n`);
const MOVE = '*** Move to: src/moved.ts\n';
const afterFive = (step, rest) => ({ name: JSON.stringify(step).slice(0, 110), ...step, after: [read(1, 5)], ...rest });

testGate(gate, {
  test,
  options: { exact: true },
  files: {
    'src/big.ts': BIG,
    'src/twins.ts': TWINS,
    'src/crlf.ts': `\ufeff${lines(1, 50).replaceAll('\n', '\r\n')}`,
    'notes.md': 'x\n',
  },
  pass: [
    afterFive(change(3)),
    afterFive(edit(line(5) + line(6), `// five\n${line(6)}`)),
    afterFive(edit(line(5), `${line(5)}// more\n`)),
    afterFive(edit('no such text', 'x')),
    afterFive(patchLine(3)),
    afterFive(patchLine(3, MOVE)),
    afterFive({ run: 'echo "// end" >> src/big.ts' }),
    afterFive({ run: "sed -i 's/v3 = 3;/v3 = 4;/' src/big.ts" }),
    afterFive({ run: "sed -i '2,4d' src/big.ts" }),
    afterFive({ run: "sed -i '4s/[0-9]*;/0;/' src/big.ts" }),
    { run: 'git mv src/big.ts src/moved.ts' },
    { name: 'all of it, in parts', write: 'src/big.ts', after: [read(700, 1500), { run: 'head -699 src/big.ts' }] },
    { name: 'CRLF and a BOM', ...change(2, 'src/crlf.ts'), after: [read(2, 3, 'src/crlf.ts')] },
    {
      name: 'lines that its own edit pushed down',
      ...change(105),
      after: [read(100, 110), edit(line(100), line(100) + '// note\n'.repeat(40))],
    },
    { name: 'a line that it wrote', ...edit('v3 = 0', 'v3 = 1'), after: [read(1, 5), change(3)] },
    { name: 'its own file', write: 'src/new.ts', after: [{ write: { path: 'src/new.ts', content: BIG } }] },
    {
      name: 'a deletion among equal lines',
      ...edit(TWINS.slice(0, TWINS.indexOf('function b')), '', 'src/twins.ts'),
      after: [read(1, 5, 'src/twins.ts')],
    },
  ],
  deny: [
    afterFive(change(900), { says: '"offset":890,"limit":21}', reason: 'deny-unread-lines' }),
    afterFive(edit(line(900), `${line(900)}// more\n`)),
    afterFive(edit('export', 'declare', 'src/big.ts', true)),
    afterFive({ write: 'src/big.ts' }, { says: ['replaces the whole file', '"offset":6,'] }),
    afterFive({ write: { path: 'src/big.ts', content: BIG.replace('v3 = 3', 'v3 = 0') } }),
    afterFive({ delete: 'src/big.ts' }, { says: 'deletes the whole file' }),
    afterFive(patchLine(900)),
    afterFive(patchLine(900, MOVE)),
    afterFive(patch('*** Add File: src/big.ts\n+x\n')),
    ...[
      'cp notes.md src/big.ts',
      'mv notes.md src/big.ts',
      ': > src/big.ts',
      'node make.js | tee src/big.ts',
      "sed -i '6,$d' src/big.ts",
      "sed -i -n '3s/v/w/p' src/big.ts",
      "sed -i 's/v3 = 3;\\|v900/w/' src/big.ts",
      "sed -i 's/v3 = 3;/w/; 900d' src/big.ts",
    ].map((run) => afterFive({ run }, { says: /sed -n '6,\d+p' src\/big.ts/ })),
    afterFive({ run: "sed -i 's/v900 = .*/w/' src/big.ts" }, { says: "sed -n '890,910p' src/big.ts" }),
    { name: 'never read', ...change(3), says: '"offset":1,"limit":13}', reason: 'deny-unread-file' },
    { run: 'echo x >> src/big.ts', says: 'Read src/big.ts before' },
    { name: 'its own edit shows no other line', ...change(900), after: [read(1, 5), change(3)] },
    {
      name: 'the same text in a function that it has not read',
      ...edit('b() {\n  log();\n  return null;', 'b() {\n  log();\n  return 1;', 'src/twins.ts'),
      after: [read(1, 4, 'src/twins.ts')],
    },
  ],
});

test.each(caseRows('sheet'))('row %#: $kind', (row) => expect(playRow(row).verdict).toBe(row.expected));

function session(host) {
  const config = { gates: { 'read-before-edit': { exact: true } } };
  const project = createProject({ config, files: { 'src/big.ts': BIG } });
  const agent = agentOf(project, host);
  const denies = (n, file = 'src/big.ts') => agent.edit(file, `v${n} = ${n}`, `v${n} = 0`).denied;
  return { project, agent, denies };
}

describe('through the hook', () => {
  test.each(HOSTS)('%s: an edit needs its lines, unless the host hides ranges', (host) => {
    const { agent, denies } = session(host);
    expect(denies(3)).toBe(true);
    agent.read('src/big.ts', { from: 1, to: 5 });
    expect([denies(3), denies(900)]).toEqual([false, host !== 'cursor']);
  });

  test("someone else's change makes only the changed lines unseen, also after the agent's next edit", () => {
    const { project, agent, denies } = session('claude');
    agent.read('src/big.ts');
    project.write({ 'src/big.ts': `// header\n${BIG.replace(line(20), 'export let v20 = 20;\n')}` });
    expect([denies(21), denies(20), agent.write('src/big.ts').denied]).toEqual([false, true, true]);
    agent.read('src/big.ts', { from: 1, to: 30 });
    expect([denies(20), agent.write('src/big.ts').denied]).toEqual([false, false]);
  });

  test.each(['prettier --write src/big.ts', 'prettier --write .', 'npm run format'])(
    '`%s` leaves seen what was seen, and no more',
    (command) => {
      const { project, agent, denies } = session('claude');
      agent.read('src/big.ts', { from: 100, to: 110 });
      const { payload } = agent.ask({ kind: 'run', command });
      project.write({ 'src/big.ts': BIG.replaceAll('export const ', 'export const\n  ') });
      agent.send({ ...payload, hook_event_name: 'PostToolUse', tool_response: { stdout: '' } });
      expect([denies(100), denies(110), denies(300)]).toEqual([false, false, true]);
    },
  );

  test('what was seen outlasts a compaction and follows a move, and a copy shows nothing new', () => {
    const { agent, denies } = session('claude');
    agent.read('src/big.ts', { from: 1, to: 5 });
    agent.compact();
    agent.run('cp src/big.ts src/copy.ts');
    agent.run('mv src/big.ts src/moved.ts');
    for (const file of ['src/copy.ts', 'src/moved.ts'])
      expect([denies(3, file), denies(900, file)]).toEqual([false, true]);
  });

  test('the reads that a denial names are enough', () => {
    const { agent } = session('claude');
    const { reason } = agent.write('src/big.ts');
    for (const [, from, count] of reason.matchAll(/"offset":(\d+),"limit":(\d+)/g))
      agent.read('src/big.ts', { from: Number(from), to: Number(from) + Number(count) - 1 });
    expect(agent.write('src/big.ts').denied).toBe(false);
  });
});
