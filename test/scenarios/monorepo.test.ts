import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agentOf, HOSTS, sendToHook } from '../support/agent.js';
import { git, scratchFolder } from '../support/files.js';
import { createProject, projectAt } from '../support/project.js';

const TEAMS = ['billing', 'editor', 'search'];

function monorepo() {
  const files = {
    'AGENTS.md': 'Reuse.\n',
    '.cursor/rules/ui.mdc': '---\nglobs: *.tsx\n---\nState lives in the store.\n',
  };
  for (const team of TEAMS) {
    files[`packages/${team}/package.json`] = { name: team };
    files[`packages/${team}/AGENTS.md`] = `Rules of ${team}.\n`;
    files[`packages/${team}/HUB.md`] = `# ${team}\n\n## ${team[0].toUpperCase()}1. Core\n`;
    files[`packages/${team}/src/core.ts`] = `export const ${team}Total = (items: number[]) => items.length;\n`;
  }
  const config = {
    gates: {
      'required-reads': { files: ['AGENTS.md'] },
      'preflight-sheet': { perPackage: true },
      'read-before-edit': {},
      duplicates: {},
    },
    overrides: TEAMS.map((team) => ({
      paths: [`packages/${team}/**`],
      gates: { 'preflight-sheet': { hub: `packages/${team}/HUB.md` } },
    })),
  };
  return createProject({ files, config, git: true });
}

const core = (team) => `packages/${team}/src/core.ts`;
const claims = (team, name = `${team}Total`) => `DRY: ${core(team)} :: ${name}\nCARD: ${team[0].toUpperCase()}1\n`;

function addWorktree(project) {
  const root = `${scratchFolder()}/feature`;
  git(project.root, 'worktree', 'add', '-q', root);
  return projectAt(root);
}

test('a working day has no needless denial', () => {
  const project = monorepo();
  const agent = agentOf(project);
  const prepare = (who, team, root = '.') =>
    [`${root}/packages/${team}/AGENTS.md`, `${root}/${core(team)}`].forEach((file) => who.read(file));

  agent.start();
  agent.read('AGENTS.md');
  prepare(agent, 'billing');
  let sheet = `${claims('billing')}UI: selection is in the store; e.stopPropagation()\n`;
  expect(agent.write(agent.sheet, sheet).context).toBe('Your sheet verifies.');
  agent.edit(core('billing'), 'billingTotal', 'invoiceTotal');
  agent.write('packages/billing/src/tax.ts');

  // The second package is the one place where the agent has to be told.
  const { reason } = agent.edit(core('editor'), 'length', 'length + 1');
  expect(reason).toMatch(
    /packages\/editor\/AGENTS\.md[^]*packages\/editor\/HUB\.md[^]*first edit in packages\/editor[^]*Read packages\/editor\/src\/core\.ts/,
  );
  expect(reason).not.toContain('billingTotal');
  prepare(agent, 'editor');
  agent.write(agent.sheet, (sheet += claims('editor')));
  agent.edit(core('editor'), 'length', 'length + 1');
  agent.read('.cursor/rules/ui.mdc');
  agent.write('packages/editor/src/Panel.tsx');

  const helper = agent.spawn();
  helper.start();
  helper.read('AGENTS.md');
  prepare(helper, 'billing');
  helper.edit(core('billing'), 'length', 'length * 2');

  expect(agent.compact().context).toMatch(/compacted.*\n- AGENTS\.md\nSkip any.*$/);
  agent.read('AGENTS.md');
  prepare(agent, 'search');
  agent.write(agent.sheet, sheet + claims('search'));
  agent.run(`sed -i s/length/size/ ${core('search')}`);
  agent.read('packages/billing/AGENTS.md');
  agent.edit('packages/billing/src/tax.ts', '1', '2');

  const tree = addWorktree(project);
  const treeSheet = /sheet to (.*):/.exec(agent.read(tree.path('AGENTS.md')).context)[1];
  expect(treeSheet).toBe(tree.path(`.preflight/state/preflight_${agent.id}.md`));
  prepare(agent, 'billing', tree.root);
  agent.write(treeSheet, `${claims('billing')}UI: none\n`);
  agent.edit(tree.path(core('billing')), 'length', 'length - 1');

  const objections = (place) =>
    place
      .log()
      .filter(({ outcome }) => !['attempt', 'allow'].includes(outcome))
      .map(({ outcome, actions }) => `${outcome} ${actions[0].path}`);
  expect([objections(project), objections(tree)]).toEqual(Array(2).fill([`deny ${core('editor')}`]));
  expect([project.read(core('billing')), tree.read(core('billing'))]).toEqual([
    expect.stringMatching(/invoiceTotal.*\* 2/),
    expect.stringContaining('- 1'),
  ]);

  agent.compact();
  expect(agent.write(tree.path(core('billing'))).reason).toContain('compacted');
});

test("a worktree with no node_modules uses the main checkout's package, and its own policy and switch", () => {
  const project = createProject({ git: true });
  const tree = addWorktree(project);
  tree.write({ 'preflight.config.json': { gates: { 'read-only': { instead: 'This branch is frozen.' } } } });
  expect(agentOf(tree).write('src/a.ts').reason).toContain('This branch is frozen.');
  tree.cli(['off']);
  expect([agentOf(project).write(tree.path('src/a.ts')).denied, agentOf(project).write('src/a.ts').denied]).toEqual([
    false,
    true,
  ]);
});

test('in a multi-root workspace without git, each root has its own policy and state', () => {
  const [web, api] = [
    createProject(),
    createProject({ config: { gates: { 'required-reads': { files: ['API.md'] } } }, files: { 'API.md': 'x\n' } }),
  ];
  const agent = agentOf(web, 'cursor', { roots: [scratchFolder(), web.root, api.root] });
  expect(agent.start().context).toMatch(new RegExp(`${web.root}/docs/rules.md[^]*${api.root}/API.md`));
  agent.read(api.path('API.md'));
  expect([agent.write(api.path('src/a.ts')).denied, agent.write(web.path('src/a.ts')).denied]).toEqual([false, true]);
  expect([api, web].map((project) => project.log('--outcome', 'deny').length)).toEqual([0, 1]);
});

test('a patch across packages asks for 4 files at most, and is counted once', () => {
  const project = monorepo();
  const agent = agentOf(project, 'codex');
  const adds = [...TEAMS.map((team) => `packages/${team}/src/New.tsx`), 'src/new.ts'].map(
    (file) => `*** Add File: ${file}\n+x\n`,
  );
  const { reason } = agent.tool('apply_patch', { command: `*** Begin Patch\n${adds.join('')}*** End Patch` });
  expect(reason.match(/^- .*(AGENTS\.md|\.mdc)$/gm)).toHaveLength(4);
  expect(reason.match(/write your preflight sheet/g)).toHaveLength(1);
  expect(project.log()).toHaveLength(1);
});

test("from a subfolder, paths in a denial are absolute, and Codex's command finds the launcher", () => {
  const project = createProject();
  const cwd = project.path('src');
  const payload = {
    session_id: 's',
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'echo > a.ts' },
    tool_use_id: '1',
  };
  expect(sendToHook(project, 'codex', payload, { cwd }).hookSpecificOutput.permissionDecisionReason).toContain(
    project.path('docs/rules.md'),
  );
});

test.each(HOSTS)('a fresh clone passes calls with a warning until the package is installed (%s)', (host) => {
  const project = createProject();
  rmSync(project.path('node_modules'), { recursive: true });
  expect(agentOf(project, host).write('src/a.ts')).toMatchObject({
    denied: false,
    notice: expect.stringContaining('npm install'),
  });
});

test('a policy that a dependency ships governs nothing', () => {
  const project = createProject({
    files: { 'node_modules/x/preflight.config.json': { gates: { route: {} } }, 'node_modules/x/a.js': '' },
  });
  expect(agentOf(project).read('node_modules/x/a.js').denied).toBe(false);
  expect(project.has('node_modules/x/.preflight')).toBe(false);
});
