import type { Adapter, HostResult, Payload } from './adapter.js';
import { CLAUDE_PHASES, decodeCommon, encodeCommon, registerCommon } from './claude-format.js';
import { fieldsOf, numberOf, textOf } from './payload.js';

// Of a longer output, the model gets this much and a file's path.
const MAX_OUTPUT_CHARACTERS = 30_000;
const PREVIEW_CHARACTERS = 2000;

function shellResult(response: Payload): HostResult {
  const output = textOf(response.stdout) ?? '';
  // A command sent to the background has neither ended nor shown anything.
  if (response.backgroundTaskId) return { succeeded: true, evidence: output };
  if (response.interrupted === true) return { succeeded: false };
  const isCut = response.persistedOutputPath !== undefined || output.length > MAX_OUTPUT_CHARACTERS;
  // Claude Code also reports success for statuses that it can explain, such as grep's 1.
  const exit = response.returnCodeInterpretation ? undefined : 0;
  return { succeeded: true, exit, evidence: isCut ? output.slice(0, PREVIEW_CHARACTERS) : undefined };
}

function resultOf(payload: Payload): HostResult {
  if (payload.hook_event_name === 'PostToolUseFailure') {
    return { succeeded: false, exit: numberOf(/^Exit code (\d+)/.exec(textOf(payload.error) ?? '')?.[1]) };
  }
  const response = fieldsOf(payload.tool_response);
  if ('stdout' in response) return shellResult(response);
  const file = fieldsOf(response.file);
  const [from, count] = [numberOf(file.startLine), numberOf(file.numLines)];
  return {
    succeeded: true,
    shown: from === undefined || count === undefined ? undefined : { from, to: Math.max(1, from) + count - 1 },
  };
}

export const claude: Adapter = {
  name: 'claude',

  decode(payload) {
    const call = decodeCommon(payload, CLAUDE_PHASES);
    const projectDir = process.env.CLAUDE_PROJECT_DIR;
    return (
      call && {
        ...call,
        roots: projectDir ? [projectDir] : [],
        result: call.phase === 'after' ? resultOf(payload) : undefined,
      }
    );
  },

  // updatedInput replaces the whole input.
  encode: (judgement, payload) =>
    encodeCommon(judgement, payload, (command) => ({ updatedInput: { ...fieldsOf(payload.tool_input), command } })),

  // SessionStart also follows a compaction, so PreCompact isn't needed.
  register: (command) =>
    registerCommon(['SessionStart', 'SubagentStart', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'], command),

  // One string, since Copilot runs this registration too and drops `args`.
  projectCommand: 'node "$CLAUDE_PROJECT_DIR/.preflight/hook.cjs" claude',
  trustStep:
    'Start `claude` in the project root and answer "Yes, I trust this folder". Restart sessions that are open.',
  subfolderLimit:
    'Claude Code loads .claude/settings.json only when started in the project root. The preflight plugin works from any subfolder.',
};
