import { readdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agentOf, HOSTS } from '../../support/agent.js';
import { createProject, STANDARD_CONFIG } from '../../support/project.js';

const reportOf = (project) => JSON.parse(project.cli(['report', '--json']).stdout);

test.each(HOSTS)('log and report read what the hook wrote for %s', (host) => {
  const project = createProject();
  const agent = agentOf(project, host);
  agent.write('src/new.ts');
  agent.comply();
  agent.write('src/new.ts');
  agent.ask({ kind: 'run', command: 'ls src' });
  expect(project.cli(['log']).stdout).toMatch(/ deny .*required-reads[^]* allow.*\n.* attempt, no result +ls src\n$/);
  expect(reportOf(project)).toMatchObject({
    sessions: 1,
    denials: 1,
    endings: { complied: 1 },
    gotPast: { warnMode: { count: 0 } },
    skippedLines: 0,
  });
});

test('a script, a release and the switch each show in the report, with the state moved', () => {
  const config = { ...STANDARD_CONFIG, maxDeny: 1, stateDir: '.cursor/hooks/.state' };
  const project = createProject({ config, git: true, files: { 'tmp/fix.sh': 'echo "// fixed" >> src/a.ts\n' } });
  const agent = agentOf(project);
  agent.run('sh tmp/fix.sh');
  for (const file of ['src/b.ts', 'src/b.ts', 'src/c.ts']) agent.write(file);
  project.cli(['off', '--reason', 'hotfix']);
  agent.write('src/d.ts');
  project.cli(['on']);
  expect(reportOf(project)).toMatchObject({
    sessions: 1,
    endings: { released: 1 },
    releases: { count: 2 },
    gotPast: {
      script: { latest: [{ files: 'src/a.ts' }] },
      release: { latest: [{ files: 'src/c.ts' }, { files: 'src/b.ts' }] },
    },
    off: { periods: 1, calls: 1, latest: [{ note: 'hotfix', open: false, byHand: false }] },
  });
  expect(project.cli(['log']).stdout).toMatch(/hooks switched off.*hotfix\n.* Write +off\n$/);
});

test("a session's start prunes the journal of one that is long idle", () => {
  const project = createProject();
  const [idle, fresh] = [agentOf(project), agentOf(project)];
  idle.start();
  for (const file of [`sessions/${idle.id}.jsonl`, 'cache/pruned'])
    utimesSync(project.path(`.preflight/state/${file}`), 1e9, 1e9);
  fresh.start();
  expect(readdirSync(project.path('.preflight/state/sessions'))).toEqual([`${fresh.id}.jsonl`]);
});
