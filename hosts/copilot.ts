import { TIMEOUT_SECONDS, type Adapter, type HostCall, type HostResult, type Payload } from './adapter.js';
import { CLAUDE_PHASES, encodeCommon, noticeField, phaseOf } from './claude-format.js';
import { fieldsOf, lastNumberIn, textField, textOf } from './payload.js';

// Three dialects: the CLI's own in camelCase, the CLI's through Claude Code's registration, and VS Code's.

const EVENTS = ['sessionStart', 'subagentStart', 'preToolUse', 'postToolUse', 'postToolUseFailure', 'preCompact'];
const SHELL_TOOL = /^(bash|powershell|run_in_terminal)$/i;

const eventName = (payload: Payload): string | undefined => textOf(payload.hook_event_name ?? payload.hookEventName);
const toolName = (payload: Payload): string | undefined => textField(payload, 'toolName', 'tool_name');

/** The CLI's own payloads don't name their event. */
function inferPhase(payload: Payload): HostCall['phase'] | undefined {
  if (eventName(payload)) return phaseOf(payload, CLAUDE_PHASES);
  if ('hookName' in payload || 'stopReason' in payload) return undefined;
  if ('toolName' in payload) return 'toolResult' in payload || 'error' in payload ? 'after' : 'before';
  if ('trigger' in payload) return 'compact';
  return 'source' in payload || 'agentName' in payload ? 'start' : undefined;
}

/** Copilot reports success for a command that failed, and for a file that it declined to show. */
function resultOf(payload: Payload): HostResult {
  if ('error' in payload) return { succeeded: false };
  const result = fieldsOf(payload.toolResult ?? payload.tool_result);
  const text = textOf(result.textResultForLlm ?? result.text_result_for_llm ?? payload.tool_response) ?? '';
  const exit = lastNumberIn(text, /<[^<>\n]{0,80}with exit code (\d+)>/g);
  const isCut = text.startsWith('Output too large') || /\[Output truncated\.[^\n]*\]\s*$/.test(text.slice(-500));
  // The CLI gives no status for a command that is still running, and VS Code gives none at all.
  const isUnfinished = SHELL_TOOL.test(toolName(payload) ?? '') && exit === undefined;
  return {
    succeeded: (result.resultType ?? result.result_type ?? 'success') === 'success' && !exit,
    exit,
    shown: text.startsWith('File too large to read at once') ? false : undefined,
    evidence: isCut || isUnfinished ? text : undefined,
  };
}

export const copilot: Adapter = {
  name: 'copilot',

  decode(payload) {
    const phase = inferPhase(payload);
    if (!phase) return undefined;
    return {
      phase,
      // A subagent has a session id of its own, and names its parent's.
      session: textField(payload, 'parentAgentId', 'parent_agent_id', 'sessionId', 'session_id') ?? '',
      subagent: textField(payload, 'agentId', 'agent_id'),
      callId: textField(payload, 'tool_use_id'),
      tool: toolName(payload),
      input: payload.toolArgs ?? payload.tool_input,
      cwd: textField(payload, 'cwd'),
      result: phase === 'after' ? resultOf(payload) : undefined,
    };
  },

  encode(judgement, payload, call) {
    const { denial, advice, command } = judgement;
    const changedInput = (): Payload => ({ ...fieldsOf(call?.input), command });
    const flat = denial
      ? { permissionDecision: 'deny', permissionDecisionReason: denial }
      : advice
        ? { additionalContext: advice }
        : {};
    // The CLI and VS Code each ignore the other's placement.
    if (eventName(payload))
      return { ...flat, ...encodeCommon(judgement, payload, () => ({ updatedInput: changedInput() })) };
    return { ...noticeField(judgement), ...flat, ...(command !== undefined && { modifiedArgs: changedInput() }) };
  },

  register: (command) => ({
    version: 1,
    hooks: Object.fromEntries(
      EVENTS.map((event) => [
        event,
        [{ type: 'command', bash: command, powershell: command, timeoutSec: TIMEOUT_SECONDS }],
      ]),
    ),
  }),

  projectCommand: 'node .preflight/hook.cjs copilot',
  trustStep:
    'Start `copilot` and answer "Yes, and remember this folder" (or pass --trust-folder); in VS Code, trust the workspace. Until then the hooks are skipped without a word.',
};
