// The sessions are described in the fixture's README.
import { describe, expect, test } from 'vitest';
import { HOST_FILES, storedProject } from './stored-project.js';

const NEW_FILE = 'packages/editor/src/new.ts';

const denialIn = {
  cursor: (reply) => (reply.permission === 'allow' ? undefined : reply.user_message),
  claude: ({ hookSpecificOutput: output }) =>
    output?.permissionDecision === 'deny' ? output.permissionDecisionReason : undefined,
  codex: (reply) => denialIn.claude(reply),
  gemini: (reply) => (reply.decision === 'deny' ? reply.reason : undefined),
  copilot: (reply) => (reply.permissionDecision === 'deny' ? reply.permissionDecisionReason : undefined),
};

const project = storedProject();
const [claudeLine] = project.registeredLines('claude');
const replyTo = (session, file, change) =>
  project.send(claudeLine, { ...project.writePayload('claude', session, file), ...change });
const denialOf = (...request) => denialIn.claude(replyTo(...request));

// From here on, a sheet passes only if its journal says that it was verified.
project.write('packages/scene/src/bounds.ts', 'export const renamed = 1;\n');
project.write('PRODUCT_TOOLS_AGENT_HUB.md', '# Agent hub\n\n## C1. Selection\n');

test.each(Object.keys(HOST_FILES))('the stored %s registration stops a new agent and passes a stored one', (host) => {
  const lines = project.registeredLines(host);
  expect(lines).toHaveLength(1);
  const ask = (session) => denialIn[host](project.send(lines[0], project.writePayload(host, session, NEW_FILE)));
  expect(ask(`${host}-new`)).toMatch(new RegExp(`AGENTS\\.md[^]*규칙\\.md[^]*preflight_${host}-new\\.md`));
  expect(ask(host === 'claude' ? 'done' : `${host}-done`)).toBeUndefined();
});

describe('a stored session goes on', () => {
  test.each(['done', 'long'])('"%s" may edit the file that it read, and no other', (session) => {
    expect(replyTo(session, 'packages/editor/src/camera.ts')).toEqual({});
    expect(denialOf(session, 'packages/scene/src/grid.ts')).toContain('grid.ts');
  });

  test('a subagent keeps its own reads, and relies on the sheet of its parent', () => {
    const denial = denialOf('done', NEW_FILE, { agent_id: 'helper', agent_type: 'general' });
    expect(denial).toContain('규칙.md');
    expect(denial).not.toMatch(/AGENTS\.md|preflight_/);
  });

  test('after a compaction, the reads are owed again and the sheet is not', () => {
    const denial = denialOf('compacted', NEW_FILE);
    expect(denial).toContain('AGENTS.md');
    expect(denial).not.toContain('preflight_');
  });

  test('two stored denials count towards a maxDeny of three', () => {
    expect(denialOf('stuck', NEW_FILE)).toContain('AGENTS.md');
    const reply = replyTo('stuck', NEW_FILE);
    expect(denialIn.claude(reply)).toBeUndefined();
    expect(reply.systemMessage).toContain('MAX_DENY');
  });

  test('a released gate stays open', () => {
    expect(denialOf('released', NEW_FILE)).toBeUndefined();
  });
});

describe('the stored config keeps its meaning', () => {
  test("the team's gate has its options, its stored facts, Agent.sheet and Project.hubs", () => {
    expect(denialOf('done', 'packages/scene/migrations/002.sql')).toContain(
      'is frozen (attempt 2, sheet .preflight/state/preflight_done.md, hubs PRODUCT_TOOLS_AGENT_HUB.md).',
    );
  });

  test('a mapped tool runs into a command rule', () => {
    const call = { tool_name: 'mcp__box__exec', tool_input: { command: 'git commit -m x' } };
    expect(denialOf('done', '', call)).toContain('Leave the changes staged.');
  });

  test('an override only warns, here through `preflight hook`', () => {
    const line = 'node node_modules/preflight-gate/dist/preflight.cjs hook claude';
    const reply = project.send(line, project.writePayload('claude', 'visitor', 'packages/sandbox/new.ts'));
    expect(denialIn.claude(reply)).toBeUndefined();
    expect(reply.hookSpecificOutput.additionalContext).toContain('AGENTS.md');
  });
});
