import * as z from 'zod/mini';
import type { Judgement } from '../gates/engine/event.js';
import { TIMEOUT_SECONDS, type HostCall, type Payload, type Registration } from './adapter.js';
import { optionalText, readPayload } from './payload.js';

// Claude Code's hook format, which Codex, Gemini CLI and VS Code follow in part.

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

export function decodeCommon(payload: Payload, phases: Phases): HostCall | undefined {
  const text = optionalText();
  const fields = readPayload(
    z.object({ hook_event_name: z.string(), session_id: text, agent_id: text, cwd: text, tool_name: text, tool_use_id: text }),
    payload,
  );
  const phase = Object.hasOwn(phases, fields.hook_event_name) ? phases[fields.hook_event_name] : undefined;
  return phase && {
    phase,
    compacted: phase === 'start' && payload.source === 'compact',
    session: fields.session_id ?? '',
    subagent: fields.agent_id || undefined,
    callId: fields.tool_use_id || undefined,
    tool: fields.tool_name ?? undefined,
    input: payload.tool_input,
    cwd: fields.cwd ?? undefined,
  };
}

export const noticeField = ({ notices }: Judgement): Payload =>
  notices.length > 0 ? { systemMessage: `preflight: ${notices.join('\n')}` } : {};

/** A pass never says "allow", which would skip the user's own permission prompt. */
export function encodeCommon(judgement: Judgement, payload: Payload, rewriteFields: (command: string) => Payload): Payload {
  const { denial, advice, command } = judgement;
  const output: Payload = denial
    ? { permissionDecision: 'deny', permissionDecisionReason: denial }
    : { ...(advice && { additionalContext: advice }), ...(command !== undefined && rewriteFields(command)) };
  const hookEventName = payload.hook_event_name ?? payload.hookEventName ?? 'PreToolUse';
  return { ...noticeField(judgement), ...(Object.keys(output).length > 0 && { hookSpecificOutput: { hookEventName, ...output } }) };
}

/** No matcher: any tool may matter, and editing the policy must not need a new registration. */
export const registerCommon = (events: string[], command: string, timeout: number = TIMEOUT_SECONDS): Registration =>
  ({ hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [{ type: 'command', command, timeout }] }]])) });
