import * as z from 'zod/mini';
import { TIMEOUT_SECONDS, type Adapter, type HostCall, type HostResult, type Payload } from './adapter.js';
import { CLAUDE_PHASES, encodeCommon, noticeField } from './claude-format.js';
import { fieldsOf, lastNumberIn, optionalText, readPayload, textOf } from './payload.js';

// Three dialects: the CLI's own in camelCase, the CLI's through Claude Code's registration, and VS Code's.

const EVENTS = ['sessionStart', 'subagentStart', 'preToolUse', 'postToolUse', 'postToolUseFailure', 'preCompact'];

const eventName = (payload: Payload): string | undefined => textOf(payload.hook_event_name ?? payload.hookEventName);

/** The CLI's own payloads don't name their event. */
function phaseOf(payload: Payload): HostCall['phase'] | undefined {
  const name = eventName(payload);
  if (name) return Object.hasOwn(CLAUDE_PHASES, name) ? CLAUDE_PHASES[name] : undefined;
  if ('hookName' in payload || 'stopReason' in payload) return undefined;
  if ('toolName' in payload) return 'toolResult' in payload || 'error' in payload ? 'after' : 'before';
  if ('trigger' in payload) return 'compact';
  return 'source' in payload || 'agentName' in payload ? 'start' : undefined;
}

/** Copilot reports success for a command that failed, and for a file that it declined to show. */
function resultOf(payload: Payload): HostResult {
  if ('error' in payload) return { succeeded: false };
  const result = fieldsOf(payload.toolResult ?? payload.tool_result);
  const text = textOf(result.textResultForLlm ?? result.text_result_for_llm) ?? '';
  const exit = lastNumberIn(text, /<[^<>\n]{0,80}with exit code (\d+)>/g);
  const isCut = text.startsWith('Output too large') || /\[Output truncated\.[^\n]*\]\s*$/.test(text.slice(-500));
  return {
    succeeded: (result.resultType ?? result.result_type ?? 'success') === 'success' && !exit,
    exit,
    shown: text.startsWith('File too large to read at once') ? false : undefined,
    evidence: isCut ? text : undefined,
  };
}

export const copilot: Adapter = {
  name: 'copilot',

  decode(payload) {
    const phase = phaseOf(payload);
    if (!phase) return undefined;
    const text = optionalText();
    const { session, agent, parent, tool, callId, cwd } = readPayload(z.object({ session: text, agent: text, parent: text, tool: text, callId: text, cwd: text }), {
      session: payload.sessionId ?? payload.session_id,
      agent: payload.agentId ?? payload.agent_id,
      parent: payload.parentAgentId ?? payload.parent_agent_id,
      tool: payload.toolName ?? payload.tool_name,
      callId: payload.tool_use_id,
      cwd: payload.cwd,
    });
    return {
      phase,
      // A subagent has a session id of its own, and names its parent's.
      session: parent ?? session ?? '',
      subagent: agent || undefined,
      callId: callId || undefined,
      tool: tool ?? undefined,
      input: payload.toolArgs ?? payload.tool_input,
      cwd: cwd ?? undefined,
      result: phase === 'after' ? resultOf(payload) : undefined,
    };
  },

  encode(judgement, payload, call) {
    const { denial, advice, command } = judgement;
    const changedInput = (): Payload => ({ ...fieldsOf(call?.input), command });
    const flat = denial ? { permissionDecision: 'deny', permissionDecisionReason: denial } : advice ? { additionalContext: advice } : {};
    // The CLI and VS Code each ignore the other's placement.
    if (eventName(payload)) return { ...flat, ...encodeCommon(judgement, payload, () => ({ updatedInput: changedInput() })) };
    return { ...noticeField(judgement), ...flat, ...(command !== undefined && { modifiedArgs: changedInput() }) };
  },

  register: (command) => ({
    version: 1,
    hooks: Object.fromEntries(EVENTS.map((event) => [event, [{ type: 'command', bash: command, powershell: command, timeoutSec: TIMEOUT_SECONDS }]])),
  }),

  projectCommand: 'node .preflight/hook.cjs copilot',
  trustStep: 'Start `copilot` and answer "Yes, and remember this folder" (or pass --trust-folder); in VS Code, trust the workspace. Until then the hooks are skipped without a word.',
};
