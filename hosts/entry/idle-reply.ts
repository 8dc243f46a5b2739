import type { Payload } from '../adapter.js';
import { isFromCopilot } from '../copilot.js';
import { cursorPass, isFromCursor } from '../cursor.js';

// The launcher carries this file, so that it can pass a call with no package installed. It is compiled on every call, so it
// takes single functions from the two hosts that need any, and no whole adapter.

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
