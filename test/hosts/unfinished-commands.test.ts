import { expect, test } from 'vitest';
import { sendToHook } from '../support/agent.js';
import { createProject, STANDARD_FILES } from '../support/project.js';

const RULES = STANDARD_FILES['docs/rules.md'];
const input = { command: 'cat docs/rules.md' };

const gemini = (llmContent) => ({
  hook_event_name: 'AfterTool',
  tool_name: 'run_shell_command',
  tool_input: input,
  tool_response: { llmContent },
});
const copilot = (textResultForLlm) => ({
  toolName: 'bash',
  toolArgs: input,
  toolResult: { resultType: 'success', textResultForLlm },
});
const vsCode = (tool_response) => ({
  hookEventName: 'PostToolUse',
  tool_name: 'run_in_terminal',
  tool_input: input,
  tool_response,
});
const untrusted = (text) => `<untrusted_context>\n${text}\n</untrusted_context>`;

test.each([
  ['Gemini, ended', true, 'gemini', gemini(untrusted(`Output: ${RULES}Process Group PGID: 7`))],
  [
    'Gemini, in the background',
    false,
    'gemini',
    gemini(untrusted('Command moved to background (PID: 7). Output hidden. Press Ctrl+B to view.')),
  ],
  ['Copilot CLI, ended', true, 'copilot', copilot(`${RULES}<shellId: 0 completed with exit code 0>`)],
  ['Copilot CLI, in the background', false, 'copilot', copilot('<command started in background with shellId: 1>')],
  ['VS Code, with the output', true, 'copilot', vsCode(RULES)],
  ['VS Code, with an error', false, 'copilot', vsCode('cat: docs/rules.md: Permission denied')],
])('a shell read in %s: credited is %s', (_, isCredited, host, payload) => {
  const project = createProject({ config: { version: 1, gates: { 'required-reads': { files: ['docs/rules.md'] } } } });
  const send = (fields) => sendToHook(project, host, { session_id: 's', cwd: project.root, ...fields });
  send(payload);
  const write = { tool_name: 'write_file', tool_input: { file_path: 'src/b.ts', content: '' } };
  const reply = send({ hook_event_name: host === 'gemini' ? 'BeforeTool' : 'PreToolUse', ...write });
  expect(reply.decision ?? reply.permissionDecision).toBe(isCredited ? undefined : 'deny');
});
