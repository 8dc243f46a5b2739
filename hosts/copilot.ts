import type { Decision } from '../engine/contract/decision.js';
import type { TurnEnd } from '../engine/contract/event.js';
import {
  endOfTurnEvents,
  TIMEOUT_SECONDS,
  type Adapter,
  type HostCall,
  type HostResult,
  type Payload,
} from './adapter.js';
import {
  CLAUDE_PHASES,
  DISABLE_ALL_HOOKS,
  encodeCommon,
  noticeField,
  phaseOf,
  readReplyCommon,
  sendBackFields,
  turnEndCommon,
} from './claude-format.js';
import { fieldsOf, lastNumberIn, textField, textOf } from './payload.js';
import { toolCallOf } from './play/requests.js';
import { rangeArgument } from './tools/tool-arguments.js';

// Three dialects: the CLI's own in camelCase, the CLI's through Claude Code's registration, and VS Code's.

const EVENTS = [
  'sessionStart',
  'subagentStart',
  'preToolUse',
  'postToolUse',
  'postToolUseFailure',
  'preCompact',
  'agentStop',
  'subagentStop',
];
const MAX_EDITOR_LINES = 2000;

const eventName = (payload: Payload): string | undefined => textOf(payload.hook_event_name ?? payload.hookEventName);
const toolName = (payload: Payload): string | undefined => textField(payload, 'toolName', 'tool_name');

/** The CLI's own payloads don't name their event. */
function inferPhase(payload: Payload): HostCall['phase'] | undefined {
  if (eventName(payload)) return phaseOf(payload, CLAUDE_PHASES);
  if ('hookName' in payload) return undefined;
  if ('stopReason' in payload) return 'finish';
  if ('toolName' in payload) return 'toolResult' in payload || 'error' in payload ? 'after' : 'before';
  if ('trigger' in payload) return 'compact';
  return 'source' in payload || 'agentName' in payload ? 'start' : undefined;
}

/** VS Code doesn't pass a read's result on. Unless it is given `startLine`, it shows only so many lines. */
function shownByEditor(payload: Payload): HostResult['shown'] {
  const args = fieldsOf(payload.tool_input);
  if (toolName(payload) !== 'read_file' || args.startLine !== undefined) return undefined;
  const { from, to = Infinity } = rangeArgument(args) ?? { from: 1 };
  return { from, to: Math.min(to, from + MAX_EDITOR_LINES - 1) };
}

/** Copilot reports success for a command that failed, and for a file that it declined to show. */
function resultOf(payload: Payload): HostResult {
  if ('error' in payload) return { succeeded: false, output: '' };
  const result = fieldsOf(payload.toolResult ?? payload.tool_result);
  const text = textOf(result.textResultForLlm ?? result.text_result_for_llm ?? payload.tool_response) ?? '';
  const exit = lastNumberIn(text, /<[^<>\n]{0,80}with exit code (\d+)>/g);
  return {
    succeeded: (result.resultType ?? result.result_type ?? 'success') === 'success' && !exit,
    exit,
    output: text.replace(/<[^<>\n]{0,80}with exit code \d+>$/, ''),
    cut: text.startsWith('Output too large') || /\[Output truncated\.[^\n]*\]\s*$/.test(text.slice(-500)),
    shown: text.startsWith('File too large to read at once') ? false : shownByEditor(payload),
  };
}

/** A subagent's end fires the main agent's event too, but the CLI ignores the reply to that. */
const isEchoOfSubagentStop = (payload: Payload): boolean =>
  textField(payload, 'agentId', 'agent_id') !== undefined &&
  (eventName(payload) ? eventName(payload) === 'Stop' : !('agentName' in payload));

const turnEndOf = (payload: Payload): TurnEnd => ({
  ...turnEndCommon(payload),
  interrupted: (payload.stopReason ?? payload.stop_reason ?? 'end_turn') !== 'end_turn',
});

/** VS Code looks for the fields inside `hookSpecificOutput`, and the CLI beside it. */
function sendBack(decision: Decision, payload: Payload): Payload {
  const [fields, hookEventName] = [sendBackFields(decision), eventName(payload)];
  const nested = decision.denial && hookEventName && { hookSpecificOutput: { hookEventName, ...fields } };
  return { ...noticeField(decision), ...fields, ...nested };
}

export const copilot: Adapter = {
  name: 'copilot',
  passesOnEveryReply: true,
  // VS Code has other tools than the command line.
  rangedRead: (path, from, to, tool) =>
    tool === 'read_file'
      ? `read_file ${JSON.stringify({ filePath: path, startLine: from, endLine: to })}`
      : `view ${JSON.stringify({ path, view_range: [from, to] })}`,
  signs: ['.copilot', '.github/copilot-instructions.md', '.github/instructions', '.github/hooks'],
  files: {
    project: '.github/hooks/preflight.json',
    user: '.copilot/hooks/preflight.json',
    local: ['.github/copilot/settings.local.json', '.github/copilot/settings.json', '.vscode/settings.json'],
    personal: ['.copilot/settings.json', '.copilot/config.json'],
    homeVariable: 'COPILOT_HOME',
    wholeFolder: true,
  },
  switches: [
    DISABLE_ALL_HOOKS,
    { name: 'VS Code\'s "chat.useHooks"', isOff: (settings) => settings['chat.useHooks'] === false || undefined },
    {
      name: 'VS Code\'s "chat.hookFilesLocations"',
      isOff: (settings) => fieldsOf(settings['chat.hookFilesLocations'])['.github/hooks'] === false || undefined,
    },
  ],

  decode(payload) {
    const phase = inferPhase(payload);
    if (!phase || (phase === 'finish' && isEchoOfSubagentStop(payload))) return undefined;
    const parent = textField(payload, 'parentAgentId', 'parent_agent_id');
    return {
      phase,
      // A subagent has a session id of its own, and names its parent's.
      session: parent ?? textField(payload, 'sessionId', 'session_id') ?? '',
      // VS Code names a subagent at its start but not in its calls, so there it shares all with its parent.
      subagent: parent || !eventName(payload) ? textField(payload, 'agentId', 'agent_id') : undefined,
      callId: textField(payload, 'tool_use_id'),
      tool: toolName(payload),
      input: payload.toolArgs ?? payload.tool_input,
      cwd: textField(payload, 'cwd'),
      result: phase === 'after' ? resultOf(payload) : undefined,
      turnEnd: phase === 'finish' ? turnEndOf(payload) : undefined,
    };
  },

  encode(decision, payload, call) {
    if (call?.phase === 'finish') return sendBack(decision, payload);
    const { denial, advice, command } = decision;
    const changedInput = (): Payload => ({ ...fieldsOf(call?.input), command });
    const flat = denial
      ? { permissionDecision: 'deny', permissionDecisionReason: denial }
      : advice
        ? { additionalContext: advice }
        : {};
    // The CLI and VS Code each ignore the other's placement.
    if (eventName(payload))
      return { ...flat, ...encodeCommon(decision, payload, () => ({ updatedInput: changedInput() })) };
    return { ...noticeField(decision), ...flat, ...(command !== undefined && { modifiedArgs: changedInput() }) };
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
  optionalEvents: endOfTurnEvents('agentStop', 'subagentStop'),

  windowsShells: ['PowerShell'],
  alsoRuns: 'claude',
  trustStep:
    'Start `copilot` and answer "Yes, and remember this folder" (or pass --trust-folder); in VS Code, trust the workspace. Until then the hooks are skipped without a word.',

  play: {
    payload({ session, cwd, request, output }) {
      const names = { read: 'view', write: 'create', shell: 'bash', path: 'path', content: 'file_text' };
      const { tool, input } = toolCallOf(request, names);
      const toolResult = output === undefined ? undefined : { resultType: 'success', textResultForLlm: output };
      const event = tool ? { toolName: tool, toolArgs: input, toolResult } : { source: 'new' };
      return { sessionId: session, timestamp: Date.now(), cwd, ...event };
    },
    readReply: (reply) => readReplyCommon(reply, reply),
  },
};
