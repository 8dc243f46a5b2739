import type { Decision } from '../engine/contract/decision.js';
import type { TurnEnd } from '../engine/contract/event.js';
import { TIMEOUT_SECONDS, type HookSwitch, type HostCall, type Payload, type Registration } from './adapter.js';
import { fieldsOf, textField, textOf, wrongField } from './payload.js';
import type { Moment, Reply, ToolCall } from './play/requests.js';

// Claude Code's hook format, which the other hosts follow in part.

export type Phases = Record<string, HostCall['phase'] | undefined>;

export const CLAUDE_PHASES: Phases = {
  SessionStart: 'start',
  SubagentStart: 'start',
  PreCompact: 'compact',
  PostCompact: 'compact',
  PreToolUse: 'before',
  PostToolUse: 'after',
  PostToolUseFailure: 'after',
  Stop: 'finish',
  SubagentStop: 'finish',
};

export const STOP_EVENTS = ['Stop', 'SubagentStop'];

export function phaseOf(payload: Payload, phases: Phases): HostCall['phase'] | undefined {
  const event = textField(payload, 'hook_event_name', 'hookEventName');
  if (event === undefined) throw wrongField('hook_event_name');
  return Object.hasOwn(phases, event) ? phases[event] : undefined;
}

export const turnEndCommon = (payload: Payload): TurnEnd => ({ continued: payload.stop_hook_active === true });

export function decodeCommon(payload: Payload, phases: Phases): HostCall | undefined {
  const phase = phaseOf(payload, phases);
  return (
    phase && {
      phase,
      compacted: phase === 'start' && payload.source === 'compact',
      session: textField(payload, 'conversation_id', 'session_id') ?? '',
      subagent: textField(payload, 'agent_id'),
      callId: textField(payload, 'tool_use_id'),
      tool: textField(payload, 'tool_name'),
      input: payload.tool_input,
      cwd: textField(payload, 'cwd'),
      turnEnd: phase === 'finish' ? turnEndCommon(payload) : undefined,
    }
  );
}

/** For an event that names a file whose text went to the model. It is logged under the event's name. */
export const loadedFields = (payload: Payload): Partial<HostCall> => ({
  tool: textField(payload, 'hook_event_name'),
  input: textField(payload, 'file_path'),
  result: { succeeded: true, output: textOf(payload.content), cut: true },
});

export const noticeText = ({ notices }: Decision): string | undefined =>
  notices.length > 0 ? `preflight: ${notices.map(({ text }) => text).join('\n')}` : undefined;

export const noticeField = (decision: Decision): Payload => ({ systemMessage: noticeText(decision) });

/** At the end of a turn, to block is to keep the agent going. */
export const sendBackFields = ({ denial }: Decision): Payload => (denial ? { decision: 'block', reason: denial } : {});

/** A pass never says "allow", which would skip the user's own permission prompt. */
export function encodeCommon(
  decision: Decision,
  payload: Payload,
  rewriteFields: (command: string) => Payload,
): Payload {
  if (STOP_EVENTS.includes(textOf(payload.hook_event_name) ?? ''))
    return { ...noticeField(decision), ...sendBackFields(decision) };
  const { denial, advice, command } = decision;
  const output: Payload = denial
    ? { permissionDecision: 'deny', permissionDecisionReason: denial }
    : { ...(advice && { additionalContext: advice }), ...(command !== undefined && rewriteFields(command)) };
  const hookEventName = payload.hook_event_name ?? payload.hookEventName ?? 'PreToolUse';
  return {
    ...noticeField(decision),
    ...(Object.keys(output).length > 0 && { hookSpecificOutput: { hookEventName, ...output } }),
  };
}

/** No matcher: any tool may matter, and editing the policy must not need a new registration. */
export const registerCommon = (events: string[], command: string, timeout: number = TIMEOUT_SECONDS): Registration => ({
  hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [{ type: 'command', command, timeout }] }]])),
});

export const rangedReadCommon = (path: string, from: number, to: number): string =>
  `Read ${JSON.stringify({ file_path: path, offset: from, limit: to - from + 1 })}`;

export const DISABLE_ALL_HOOKS: HookSwitch = {
  name: '"disableAllHooks"',
  isOff: ({ disableAllHooks }) => (typeof disableAllHooks === 'boolean' ? disableAllHooks : undefined),
};

export const payloadCommon = (
  { phase, session, call, cwd, output }: Moment,
  { tool, input }: ToolCall,
  events: Record<Moment['phase'], string> = { start: 'SessionStart', before: 'PreToolUse', after: 'PostToolUse' },
): Payload => ({
  hook_event_name: events[phase],
  session_id: session,
  cwd,
  tool_name: tool,
  tool_input: input,
  tool_use_id: tool && call,
  tool_response: output,
});

export const readReplyCommon = (reply: Payload, output: Payload = fieldsOf(reply.hookSpecificOutput)): Reply => ({
  denial: output.permissionDecision === 'deny' ? textOf(output.permissionDecisionReason) : undefined,
  advice: textOf(output.additionalContext),
  notice: textOf(reply.systemMessage),
});
