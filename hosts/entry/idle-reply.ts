import type { Payload } from '../adapter.js';

// The launcher carries this file, so that it can pass a call with no package installed. It is compiled on every call, so it
// imports no adapter, and holds itself the little that it must know of two hosts.

/** Copilot runs Claude Code's registration too, and then adds this field. */
const isFromCopilot = (registeredFor: string, payload: Payload): boolean =>
  registeredFor === 'claude' && 'timestamp' in payload;

/** Cursor runs Claude Code's registration too. */
const isFromCursor = (payload: Payload): boolean => 'cursor_version' in payload;

/** Under `failClosed`, Cursor blocks a permission event unless the reply says "allow". */
export function cursorPass({ hook_event_name: event }: Payload, notice?: string): Payload {
  if (event === 'beforeSubmitPrompt') return { continue: true };
  const asksPermission = typeof event !== 'string' || /^(preToolUse|before|subagentStart)/.test(event);
  return asksPermission ? { permission: 'allow', ...(notice && { user_message: notice }) } : {};
}

export function senderOf(registeredFor: string, payload: Payload): string {
  if (isFromCursor(payload)) return 'cursor';
  return isFromCopilot(registeredFor, payload) ? 'copilot' : registeredFor;
}

/** Lets a call through without judging it, and tells the person why if there is a `notice`. */
export function idleReply(host: string, payload: Payload, notice?: string): Payload {
  if (host !== 'cursor') return notice ? { systemMessage: notice } : {};
  const isStart = payload.hook_event_name === 'sessionStart';
  return {
    ...cursorPass(payload, notice),
    ...(notice && isStart && { additional_context: `Tell the user: ${notice}` }),
  };
}
