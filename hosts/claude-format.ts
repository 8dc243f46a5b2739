import type { Judgement } from '../engine/contract/event.js';
import { TIMEOUT_SECONDS, type HostCall, type Payload, type Registration } from './adapter.js';
import { textField, wrongField } from './payload.js';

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
};

export function phaseOf(payload: Payload, phases: Phases): HostCall['phase'] | undefined {
  const event = textField(payload, 'hook_event_name', 'hookEventName');
  if (event === undefined) throw wrongField('hook_event_name');
  return Object.hasOwn(phases, event) ? phases[event] : undefined;
}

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
    }
  );
}

export const noticeField = ({ notices }: Judgement): Payload =>
  notices.length > 0 ? { systemMessage: `preflight: ${notices.join('\n')}` } : {};

/** A pass never says "allow", which would skip the user's own permission prompt. */
export function encodeCommon(
  judgement: Judgement,
  payload: Payload,
  rewriteFields: (command: string) => Payload,
): Payload {
  const { denial, advice, command } = judgement;
  const output: Payload = denial
    ? { permissionDecision: 'deny', permissionDecisionReason: denial }
    : { ...(advice && { additionalContext: advice }), ...(command !== undefined && rewriteFields(command)) };
  const hookEventName = payload.hook_event_name ?? payload.hookEventName ?? 'PreToolUse';
  return {
    ...noticeField(judgement),
    ...(Object.keys(output).length > 0 && { hookSpecificOutput: { hookEventName, ...output } }),
  };
}

/** No matcher: any tool may matter, and editing the policy must not need a new registration. */
export const registerCommon = (events: string[], command: string, timeout: number = TIMEOUT_SECONDS): Registration => ({
  hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [{ type: 'command', command, timeout }] }]])),
});
