import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { createProject, REAL_PROCESSES, TRUE_SHEET } from '../../support/project.js';
import { pathWhereGit } from '../../support/search.js';

const SEARCHING_GATE = `export default { id: 'seeker', kind: 'procedural', before: ({ writes }) =>
  writes[0]?.file === 'src/late.ts' ? { decision: 'pass', cutShort: 'time' }
  : writes[0]?.file === 'src/denied.ts' ? { decision: 'deny', message: 'No.', cutShort: '<b>odd</b>' } : undefined };`;

test('a search that was cut short shows in the log, the report and the status, whatever the verdict', () => {
  const project = createProject({ config: { plugins: ['seeker.ts'] }, files: { 'seeker.ts': SEARCHING_GATE } });
  const agent = agentOf(project);
  for (const path of ['src/late.ts', 'src/denied.ts', 'src/quick.ts']) agent.ask({ kind: 'write', path });

  expect(project.log().map(({ cutShort }) => cutShort?.[0].reason)).toEqual(['time', '<b>odd</b>', undefined]);
  expect(project.cli(['log']).stdout).toContain('[seeker: search cut short (time)]');
  expect(JSON.parse(project.cli(['report', '--json']).stdout).cutShort).toEqual({
    calls: 2,
    causes: [
      { gate: 'seeker', reason: 'time', count: 1 },
      { gate: 'seeker', reason: '<b>odd</b>', count: 1 },
    ],
  });
  expect(project.cli(['report']).stdout).toMatch(/Search cut short +at 2 calls[^]*seeker +1 +time ran out/);
  project.cli(['report', '--html', 'report.html']);
  expect(project.read('report.html')).toMatch(/Searches cut short[^]*time ran out[^]*(&lt;|&#60;)b/);
  expect(project.cli(['status']).stdout).toContain('cut short at 2 calls');
});

test("so does the search for a false sheet's hints", () => {
  const project = createProject({ config: { gates: { 'preflight-sheet': {} } }, git: true });
  const agent = agentOf(project, 'claude', {
    env: { ...REAL_PROCESSES, PATH: pathWhereGit('--stage', 'exec sleep 30') },
  });
  expect(agent.write(agent.sheet, TRUE_SHEET.replace('math', 'a')).context).toContain('does not verify');
  expect(project.log().at(-1).cutShort).toEqual([{ gate: 'preflight-sheet', reason: 'time' }]);
});
