import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { badIndex, changeProject, COPY, INDEX_RULE, ORIGINAL, put } from '../../support/changes.js';
import { commitAll, git, scratchFolder } from '../../support/files.js';
import { DIALECTS } from '../../support/host-dialects.js';

const COMMIT = 'git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -q';
const blamed = (agent) => [...(agent.stop().sentBack?.matchAll(/CREATE INDEX (\w+)/g) ?? [])].map(([, name]) => name);
const append = (project, file, text) => appendFileSync(project.path(file), text);

/** Starts a command, and returns the function that ends it. */
function begin(agent, command) {
  const { payload } = agent.ask({ kind: 'run', command });
  return () => agent.send(DIALECTS.claude.after(payload, { kind: 'run', output: '' }));
}

test.each([
  ['stays untracked', ''],
  ['is staged', ' && git add -A'],
  ['is committed', ` && git add -A && ${COMMIT} -m x`],
  ['is amended in', ` && git add -A && ${COMMIT} --amend -m x`],
  ['is committed on a new branch', ` && git checkout -q -b work && git add -A && ${COMMIT} -m x`],
])("a script's file that %s is seen, by a closed gate too", (_, rest) => {
  const agent = agentOf(changeProject({ gates: { 'required-reads': { files: ['docs/rules.md'] } } }));
  expect(agent.run(put('src/n.sql', badIndex('a')) + rest).context).toContain('while a gate was closed: src/n.sql.');
  expect(blamed(agent)).toEqual(['a']);
});

test('a closed gate sees a committed change where no gate judges changes', () => {
  const project = changeProject({ config: { gates: { 'required-reads': { files: ['docs/rules.md'] } } } });
  const { context } = agentOf(project).run(`${put('src/a.ts', 'x')} && ${COMMIT} -am x`);
  expect([context, project.has('.preflight/state/texts')]).toEqual([
    expect.stringContaining('closed: src/a.ts.'),
    false,
  ]);
});

test.each([true, false])('what was there before, or a person adds meanwhile, is not the agent’s (git: %s)', (git) => {
  const project = changeProject({ git, files: { 'src/old.sql': badIndex('old') } });
  append(project, 'src/old.sql', badIndex('before'));
  const agent = agentOf(project);
  agent.run(put('src/old.sql', badIndex('own')));
  append(project, 'src/old.sql', badIndex('between'));
  project.write({ 'src/other.sql': badIndex('elsewhere') });
  agent.run(put('src/old.sql', badIndex('second')));
  append(project, 'src/old.sql', badIndex('after'));
  expect(blamed(agent)).toEqual(['own', 'second']);
});

test("a person's edit of a clean file, between turns or in a commit, is not the script's", () => {
  const project = changeProject();
  const agent = agentOf(project);
  agent.run(put('notes.txt', 'x'));
  agent.stop();
  append(project, 'db/old.sql', badIndex('person'));
  agent.run(put('db/old.sql', 'SELECT 2;\n'));
  project.write({ 'db/new.sql': badIndex('committed') });
  commitAll(project.root);
  agent.run(put('db/new.sql', badIndex('own')));
  expect(blamed(agent)).toEqual(['own']);
});

test('two agents in one file each answer for their own lines', () => {
  const project = changeProject();
  const [first, second] = [agentOf(project), agentOf(project, 'codex')];
  second.run(put('notes.txt', 'x'));
  first.run(put('db/old.sql', badIndex('a')));
  second.run(put('db/old.sql', badIndex('b')));
  first.edit('db/old.sql', 'SELECT 1', 'SELECT 2');
  expect([blamed(first), blamed(second)]).toEqual([['a'], ['b']]);
});

test("another agent's edit during a long command is not that command's", () => {
  const project = changeProject({ gates: { reuse: {} } });
  const [first, second] = [agentOf(project), agentOf(project)];
  const end = begin(first, 'npm test');
  second.write('src/wall.ts', COPY);
  project.write({ 'db/a.sql': badIndex('a') });
  end();
  expect(first.stop().sentBack).toMatch(/^(?![^]*wall)[^]*db\/a.sql/);
  expect(second.stop().sentBack).toMatch(/^(?![^]*a\.sql)[^]*wall/);
});

test('of two commands at the same time neither is blamed, and the log says so', () => {
  const project = changeProject();
  const [first, second] = [agentOf(project), agentOf(project)];
  const end = begin(first, 'npm test');
  second.run(put('db/b.sql', badIndex('b')));
  end();
  expect([blamed(first), blamed(second)]).toEqual([[], []]);
  expect(project.cli(['log']).stdout).toContain("another agent's command ran at the same time");
});

test.each([
  'git merge -q theirs',
  'git checkout -q theirs',
  'git checkout theirs -- db',
  'git merge -q --squash theirs',
  'sh sync.sh',
])("what `%s` brings in is not the agent's", (command) => {
  const project = changeProject({ files: { 'sync.sh': 'git merge -q theirs\n' } });
  git(project.root, 'checkout', '-q', '-b', 'theirs');
  append(project, 'db/old.sql', badIndex('theirs'));
  commitAll(project.root);
  git(project.root, 'checkout', '-q', '-');
  const agent = agentOf(project);
  expect(agent.run(command).context).toBeUndefined();
  agent.run(put('db/old.sql', badIndex('own')));
  expect([blamed(agent), project.read('db/old.sql')]).toEqual([['own'], expect.stringContaining('theirs')]);
});

test('a stash and its return leave the change with the agent', () => {
  const agent = agentOf(changeProject());
  agent.run(put('db/old.sql', badIndex('a')));
  agent.run('git -c user.name=t -c user.email=t@example.com stash -q');
  agent.run('git stash pop -q');
  expect(blamed(agent)).toEqual(['a']);
});

test('a rename, a move in two calls, an ignored file and a mended line are no findings', () => {
  const files = { '.gitignore': 'node_modules\ntmp\n', 'rename.sh': 'mv db/old.sql db/renamed.sql\n' };
  const agent = agentOf(changeProject({ files, gates: { reuse: {}, content: { mode: 'warn', rules: [INDEX_RULE] } } }));
  agent.run('sh rename.sh');
  agent.write('src/moved.ts', ORIGINAL);
  agent.run('rm src/geometry.ts');
  agent.write('tmp/try.sql', badIndex('ignored'));
  agent.run(put('db/a.sql', badIndex('a')));
  agent.edit('db/a.sql', 'INDEX', 'INDEX CONCURRENTLY');
  expect(agent.stop().reply).toEqual({});
});

test('an edit by sed, and one by an MCP tool that has no mapping, are seen', () => {
  const project = changeProject();
  const agent = agentOf(project);
  agent.run("sed -i.bak -E 's/SELECT ([0-9])/CREATE INDEX s\\1/' db/old.sql");
  const { payload } = agent.ask({ tool: ['mcp__db__migrate', {}] });
  project.write({ 'db/m.sql': badIndex('m') });
  agent.send(DIALECTS.claude.after(payload, {}));
  expect(blamed(agent)).toEqual(['s1', 'm']);
});

test('in a submodule and in a worktree', () => {
  const project = changeProject();
  const library = commitAll(scratchFolder({ 'lib.sql': badIndex('debt') }));
  git(project.root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'lib');
  commitAll(project.root);
  const agent = agentOf(project);
  agent.run(`${put('lib/lib.sql', badIndex('inner'))} && cd lib && ${COMMIT} -am x`);
  expect(blamed(agent)).toEqual(['inner']);

  git(project.root, 'worktree', 'add', '-q', 'trees/one');
  const other = agentOf(project, 'claude', { cwd: project.path('trees/one') });
  other.run(`${put('db/w.sql', badIndex('tree'))} && git add -A && ${COMMIT} -m x`);
  expect(blamed(other)).toEqual(['tree']);
});

test('no text is kept of a file that no gate is about, and a lost text blames nobody', () => {
  const project = changeProject({ files: { '.env': 'TOKEN=old\n' } });
  const agent = agentOf(project);
  agent.write('.env', 'TOKEN=new\n');
  agent.run(put('db/old.sql', 'SELECT 2;\n'));
  const texts = readdirSync(project.path('.preflight/state/texts')).map((name) =>
    project.read(`.preflight/state/texts/${name}`),
  );
  expect([texts.join().includes('SELECT 2'), texts.join().includes('TOKEN')]).toEqual([true, false]);
  rmSync(project.path('.preflight/state/texts'), { recursive: true });
  expect(agent.stop().reply).toEqual({});
});
