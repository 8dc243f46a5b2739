// Rule files in the real clients: what the gate asks for, and what the host has already delivered.
import { expect, test } from 'vitest';
import { HOSTS } from './rig/clients.js';
import { userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';

const MIGRATION = 'db/migrations/0001.sql';
const SQL = 'ALTER TABLE runs ADD COLUMN note text;\n';
const policyWith = (files) => ({ version: 1, paths: ['db/**'], gates: { 'required-reads': { files } } });

const CLAUDE_RULE = ['.claude/rules/database.md', 'paths:\n  - "db/**"'];
const FOREIGN_RULES = {
  claude: ['.github/instructions/database.instructions.md', 'applyTo: "db/**/*.sql"'],
  copilot: ['.cursor/rules/database.mdc', 'globs: *.sql'],
};

test.each(HOSTS)('%s: a scoped rule written for another host is demanded before the first write', async (host) => {
  const [rule, scope] = FOREIGN_RULES[host] ?? CLAUDE_RULE;
  const files = { [rule]: `---\n${scope}\n---\nNever drop a column.\n`, 'db/migrations/.keep': '' };
  const project = userProject({ hosts: [host], policy: policyWith([]), files });
  const agent = await sessionForTest(host, project.root);

  expect(await agent.write(MIGRATION, SQL)).toContain(rule);
  expect(project.has(MIGRATION)).toBe(false);
  expect(await agent.read(rule)).toContain('Never drop a column.');
  await agent.write(MIGRATION, SQL);
  expect(project.has(MIGRATION)).toBe(true);
});

test('claude: files that the host loaded are not asked for, and a subagent reads for itself', async () => {
  const files = {
    'AGENTS.md': 'Use pnpm.\n',
    'CLAUDE.md': '@AGENTS.md\n',
    'db/CLAUDE.md': 'One index for each migration.\n',
    'db/schema.sql': '-- empty\n',
  };
  const project = userProject({ hosts: ['claude'], policy: policyWith(['AGENTS.md', 'docs/rules.md']), files });
  const agent = await sessionForTest('claude', project.root);
  // The host doesn't wait for these hooks, and this model answers faster than any real one.
  const credited = (file) =>
    expect.poll(() => project.preflight('log', '--all'), { timeout: 60_000 }).toContain(`loaded ${file}`);

  expect(agent.briefing).toContain('Use pnpm.');
  // The report runs beside the session's start. If it wins, the list leaves the file out.
  expect(agent.briefing).toMatch(/- docs\/rules\.md\nSkip any/);
  await credited('AGENTS.md');
  const denial = await agent.write(MIGRATION, SQL);
  expect(denial).toContain('db/CLAUDE.md');
  expect(denial).not.toContain('AGENTS.md');

  await agent.read('docs/rules.md');
  expect(await agent.read('db/schema.sql')).toContain('One index for each migration.');
  await credited('db/CLAUDE.md');
  await agent.write(MIGRATION, SQL);
  expect(project.has(MIGRATION)).toBe(true);

  await agent.delegate(async (child) => {
    expect(child.briefing).not.toContain('Skip any');
    expect(await child.write('db/other.sql', SQL)).toContain('- AGENTS.md');
  });
});
