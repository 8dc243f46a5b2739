import { agentId } from '../../state/agent-id.js';
import { writeAudit } from '../../state/audit-writer.js';

// The launcher carries this file.

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value) => typeof value === 'string' && value !== '') as string | undefined;

/** Logs a tool call that HOOKS_OFF lets through. It reads the payload loosely, so that no change of format can break the switch. */
export function logSwitchedOff(
  stateDir: string,
  host: string,
  payload: Record<string, unknown>,
  reason: string = 'hooks-off',
): void {
  const tool = firstText(payload.tool_name, payload.toolName);
  const isAfter =
    /^(post|after)/i.test(firstText(payload.hook_event_name) ?? '') || 'toolResult' in payload || 'error' in payload;
  if (!tool || isAfter) return;
  const session = firstText(
    payload.parentAgentId,
    payload.parent_agent_id,
    payload.conversation_id,
    payload.session_id,
    payload.sessionId,
  );
  writeAudit(stateDir, [
    {
      session: agentId(session ?? 'unknown', firstText(payload.agent_id, payload.agentId)),
      host,
      // Copilot gives no id, but stamps both deliveries of a call with one instant.
      call:
        firstText(payload.tool_use_id) ??
        String(new Date((payload.timestamp as string | undefined) ?? Date.now()).getTime()),
      tool,
      phase: 'before',
      outcome: 'off',
      gate: null,
      reason,
      source: process.env.PREFLIGHT_PROBE ? 'probe' : 'agent',
    },
  ]);
}
