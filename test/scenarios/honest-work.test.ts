// Under the policy that `init` writes, the truth passes cheaply and an idle sheet doesn't.
import { expect, test } from 'vitest';
import { packageOf } from '../../state/project-root.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { doctor } from '../support/doctor.js';
import { commitAll } from '../support/files.js';
import { makeCommit } from '../support/honest-agent.js';
import { bareProject } from '../support/project.js';
import { COMMITS } from './honest-work/commits.js';
import { FILES } from './honest-work/repository.js';

const HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';

function initialised(hosts = ['claude']) {
  const project = bareProject(FILES);
  commitAll(project.root);
  expect(project.cli(['init', '--host', hosts.join()]).status).toBe(0);
  return project;
}

test(`each of ${COMMITS.length} commits passes with true lines, denied at most twice for a package`, () => {
  const project = initialised();
  expect(COMMITS.length).toBeGreaterThanOrEqual(30);
  for (const commit of COMMITS) {
    const { denials, sheet } = makeCommit(project, commit);
    const packages = denials.map(({ file }) => packageOf(project.root, file));
    const story = [commit.subject, ...denials.map(({ reason }) => reason)].join('\n---\n');
    for (const name of packages) expect(packages.filter((each) => each === name).length, story).toBeLessThanOrEqual(2);
    // Nothing was asked for that the commit had no true answer to.
    const said = (label) => sheet.filter((line) => line.startsWith(label));
    expect(said('DRY'), story).toEqual(commit.dry ? [`DRY: ${commit.dry}`] : []);
    expect(said('UI'), story).toEqual(commit.ui ? [`UI: ${commit.ui}`] : []);
  }
  expect(JSON.parse(project.cli(['report', '--json']).stdout).releases.count).toBe(0);
}, 120_000);

test('an idle sheet is denied in every package but the one whose card and function were read', () => {
  const project = initialised();
  const agent = agentOf(project);
  const card = /^## (C\d+)\. packages\/core/m.exec(project.read(HUB))[1];
  const denied = () =>
    ['packages/core', 'packages/db', 'packages/ui', 'apps/web', 'apps/api'].map(
      (name) => agent.write(`${name}/src/idle.ts`).denied,
    );
  for (const file of ['AGENTS.md', 'apps/web/AGENTS.md']) agent.read(file);
  const sheetWith = (id) =>
    agent.write(agent.sheet, `DRY: packages/core/src/money.ts :: formatPrice\nCARD: ${id}\nUI: x\n`);
  expect(sheetWith('C1').context).toContain('does not verify');
  expect(denied()).toEqual([true, true, true, true, true]);
  for (const file of [HUB, 'packages/core/src/money.ts']) agent.read(file);
  sheetWith(card);
  expect(denied()).toEqual([false, true, true, true, true]);
});

test("doctor's agent gets through on every host", () => {
  const { problems, proofs } = doctor(initialised(HOSTS));
  expect(problems).toEqual([]);
  expect(new Set(proofs.map(({ host }) => host))).toEqual(new Set(HOSTS));
}, 120_000);
