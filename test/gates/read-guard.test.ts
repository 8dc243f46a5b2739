import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import readGuard from '../../gates/read-guard.js';
import { agentOf } from '../support/agent.js';
import { numberedLines } from '../support/files.js';
import { createProject } from '../support/project.js';

const files = {
  'full.txt': numberedLines(1000),
  'long.txt': numberedLines(1001),
  "it's long.txt": numberedLines(1500),
  'heavy.txt': `${'x'.repeat(999)}\n`.repeat(80),
  'heavier.txt': `${'x'.repeat(999)}\n`.repeat(80) + 'x',
  'bundle.js': 'x'.repeat(200_000),
  'photo.PNG': 'x'.repeat(200_000),
  'book.ipynb': numberedLines(2000),
};

testGate(readGuard, {
  test,
  files,
  pass: [
    ...['full.txt', 'heavy.txt', 'photo.PNG', 'book.ipynb', 'missing.txt', '.'].map((read) => ({ read })),
    { run: 'cat long.txt | head -50; tail -n 20 long.txt; sed -n 1,2000p long.txt; head -c 100 bundle.js' },
    { run: 'cat long.txt | grep x; cat long.txt > copy.txt; wc -l long.txt' },
    { run: 'tail -n +2 long.txt' },
    { read: 'long.txt', options: { maxLines: 1001 } },
  ],
  deny: [
    { read: 'long.txt', reason: 'deny-large-read', says: 'long.txt has 1,001 lines and 8,903 bytes' },
    { read: 'heavier.txt', says: '80,001 bytes' },
    { run: 'cat full.txt long.txt', says: "sed -n '1,200p' long.txt" },
    { run: 'if grep -q x y; then cat long.txt; fi' },
    { run: `tail -n +500 "it's long.txt"`, says: "sed -n '500,699p' 'it'\\''s long.txt'" },
    { run: 'cat bundle.js', says: 'head -c 4000 bundle.js' },
    { run: 'Get-Content long.txt', says: "Get-Content 'long.txt' | Select-Object -Skip 0 -First 200" },
    { run: 'cat full.txt', options: { maxLines: 10 }, says: "'1,10p'" },
  ],
});

describe('through the built hook', () => {
  const project = createProject({ config: { version: 1, gates: { 'read-guard': {} } }, files });
  const suggestion = ({ reason }) => /^ {2}(.+)$/m.exec(reason)[1];

  test.each([
    ['claude', 'Read', { offset: 1, limit: 200 }],
    ['gemini', 'read_file', { start_line: 1, end_line: 200 }],
    ['copilot', 'view', { view_range: [1, 200] }],
  ])('%s is offered a call of its own tool, which passes', (host, name, range) => {
    const agent = agentOf(project, host);
    const [, tool, input] = /^(\w+) (.*)/.exec(suggestion(agent.read('long.txt')));
    expect([tool, JSON.parse(input)]).toMatchObject([name, range]);
    expect(agent.tool(tool, JSON.parse(input)).denied).toBe(false);
  });

  test('the offered shell command passes and shows the lines', () => {
    const agent = agentOf(project, 'codex');
    expect(agent.run(suggestion(agent.run(`cat "it's long.txt"`))).output).toBe(numberedLines(200));
  });

  test("Cursor's Read, which shows no range, is only warned, once and with the next call", () => {
    const agent = agentOf(project, 'cursor');
    expect(agent.read('long.txt')).toMatchObject({ denied: false, context: undefined });
    expect(agent.run('true').context).toContain('1,001 lines');
    expect(agent.run('true').context).toBeUndefined();
  });

  test("Cursor's own read before an edit gets no warning", () => {
    project.write({ 'edited.txt': numberedLines(1001) });
    const agent = agentOf(project, 'cursor');
    expect([agent.edit('edited.txt', '1', 'one').context, agent.run('true').context]).toEqual([undefined, undefined]);
    const outcomes = project.log().flatMap(({ session, outcome }) => (session === agent.id ? outcome : []));
    expect(outcomes).toContain('allow');
    expect(outcomes).not.toContain('warn');
  });

  test('the environment overrides the limits, and a bad value is named', () => {
    const readWith = (env, file) => agentOf(project, 'claude', { env }).read(file);
    expect(readWith({ READ_GUARD_MAX_LINES: '2000' }, 'long.txt').denied).toBe(false);
    expect(readWith({ READ_GUARD_MAX_BYTES: '100' }, 'full.txt').denied).toBe(true);
    expect(readWith({ READ_GUARD_MAX_LINES: 'many' }, 'long.txt')).toMatchObject({
      denied: true,
      notice: expect.stringContaining('READ_GUARD_MAX_LINES'),
    });
  });

  test('a 26 MB file is described by its size', () => {
    project.write({ 'huge.log': 'twenty-six bytes of a log\n'.repeat(1_000_000) });
    expect(agentOf(project).run('cat huge.log').reason).toMatch(
      /huge.log has 26,000,000 bytes.*\n {2}sed -n '1,\d+p' huge.log/,
    );
  });
});
