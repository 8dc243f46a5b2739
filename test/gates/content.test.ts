import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import content from '../../gates/content.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { createProject } from '../support/project.js';

const INDEX = { paths: ['**/*.sql'], forbid: 'CREATE INDEX', unless: 'CONCURRENTLY', instead: 'Add CONCURRENTLY.' };
const BAD = 'CREATE INDEX b ON t (b);';
const OLD = 'CREATE INDEX a ON t (a);';
const write = (text, path = 'db/new.sql') => ({ write: { path, content: text } });
const edit = (search, replacement) => ({ write: { path: 'db/old.sql', edits: [{ search, replacement }] } });
const rules = (...list) => ({ options: { rules: list } });

testGate(content, {
  test,
  ...rules(INDEX),
  files: { 'db/old.sql': `\ufeff${OLD}\r\nSELECT 1;\r\n`, 'notes.txt': `${BAD}\n` },
  pass: [
    write('CREATE INDEX CONCURRENTLY b ON t (b);\n'),
    write(`${BAD}\n`, 'docs/how.md'),
    write(`${BAD}\n`, '/elsewhere/try.sql'),
    write('create index b on t (b);\n'),
    { name: 'an old line stays', ...edit('SELECT 1;', 'SELECT 2;') },
    { name: 'an old line moves and is indented', ...write(`SELECT 1;\nSELECT 2;\n  ${OLD}\n`, 'db/old.sql') },
    { run: 'git mv db/old.sql db/renamed.sql' },
    { delete: 'db/old.sql' },
    { change: { 'db/old.sql': 'SELECT 1;\n', 'db/moved.sql': `${OLD}\n` } },
    { name: 'a binary file', change: { 'db/dump.sql': `\0${BAD}` } },
    { name: 'the policy spells the pattern', ...rules({ forbid: 'TODO' }), ...write('TODO', 'preflight.config.json') },
  ],
  deny: [
    { ...write(`SELECT 1;\n${BAD}\n`), says: [`db/new.sql:2: ${BAD}`, 'Add CONCURRENTLY.'], reason: 'deny-content' },
    { ...edit('SELECT 1;', BAD), says: 'db/old.sql:2' },
    { name: 'a second copy of an old line', ...edit('SELECT 1;', `SELECT 1;\n${OLD}`), says: 'db/old.sql:3' },
    { name: 'an edit whose place is not found', ...edit('SELECT 9;', BAD), says: `db/old.sql: ${BAD}` },
    { name: 'the exception is on another line', ...write(`-- CONCURRENTLY\n${BAD}\n`) },
    { run: `echo '${BAD}' >> db/old.sql` },
    { run: `cat > db/new.sql <<'EOF'\n${BAD}\nEOF` },
    { run: 'cp notes.txt db/new.sql' },
    {
      change: { 'db/old.sql': `${OLD}\r\n${BAD}\r\n` },
      says: /^- db\/old.sql:2: [^\n]*INDEX b[^\n]*\n {2}Add CONCURRENTLY.$/,
    },
    { ...rules({ ...INDEX, ignoreCase: true }), ...write('create index b on t (b);\n') },
    { ...rules({ forbid: ';$' }), ...write('a;\r\n'), says: 'No new line may match /;$/.' },
    { name: 'a long line', ...write(`${'x'.repeat(5000)} ${BAD}\n`), says: [BAD, /^[^]{0,400}$/] },
    { name: 'many lines', ...write(`${BAD}\n`.repeat(8)), says: 'and 3 more' },
  ],
});

describe.each(HOSTS)('%s', (host) => {
  test('a forbidden line is denied, and the right one lands', () => {
    const project = createProject({ config: { gates: { content: { rules: [INDEX] } } }, hosts: [host] });
    const agent = agentOf(project, host);
    expect(agent.write('db/1.sql', `${BAD}\n`).reason).toContain(BAD);
    expect(agent.write('db/1.sql', 'CREATE INDEX CONCURRENTLY b ON t (b);\n').denied).toBe(false);
    expect(agent.edit('db/1.sql', ' CONCURRENTLY', '').reason).toContain('Add CONCURRENTLY.');
  });
});

test.each([
  ['CREATE (', /line \d+: gates.content.rules\[0\].forbid: \/CREATE \(\/ is no regular expression \(Unterminated/],
  ['(?i)todo', /use "ignoreCase"/],
  ['', /is empty/],
])('the bad pattern "%s" is named', (forbid, message) => {
  const project = createProject({ config: { gates: { content: { rules: [{ forbid }] } } } });
  expect(agentOf(project).write('src/b.ts').reason).toMatch(message);
});

test('a runaway pattern is named, stops nothing, and leaves the other rules in force', () => {
  const project = createProject({ config: { gates: { content: { rules: [{ forbid: '^(a+)+$' }, INDEX] } } } });
  const agent = agentOf(project);
  const line = `${'a'.repeat(80)}!\n`;
  expect(agent.write('db/1.sql', line)).toMatchObject({ denied: false, notice: expect.stringContaining('/^(a+)+$/') });
  expect(agent.write('db/2.sql', `${line}${BAD}\n`).reason).toContain(BAD);
  expect(project.log('--outcome', 'warn')).toMatchObject([{ gate: 'content', reason: 'slow-pattern' }]);
});
