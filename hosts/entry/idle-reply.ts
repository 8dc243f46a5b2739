import type { HostName } from '../settings/host-files.js';

// The launcher carries this file, so that it can pass a call with no package installed.

type Json = Record<string, unknown>;

/** Cursor and Copilot also run Claude Code's registration, with payloads of their own. */
export function senderOf(registeredFor: string, payload: Json): HostName {
  if ('cursor_version' in payload) return 'cursor';
  if (registeredFor === 'claude' && 'timestamp' in payload) return 'copilot';
  return registeredFor as HostName;
}

/** Under `failClosed`, Cursor blocks a permission event unless the reply says "allow". */
export function cursorPass(event: string | undefined, notice?: string): Json {
  if (event === 'beforeSubmitPrompt') return { continue: true };
  const asksPermission = event === undefined || /^(preToolUse|before|subagentStart)/.test(event);
  return asksPermission ? { permission: 'allow', ...(notice && { user_message: notice }) } : {};
}

/** Lets a call through without judging it, and tells the person why if there is a `notice`. */
export function idleReply(host: HostName, payload: Json, notice?: string): Json {
  if (host !== 'cursor') return notice ? { systemMessage: notice } : {};
  const event = payload.hook_event_name as string | undefined;
  return {
    ...cursorPass(event, notice),
    ...(notice && event === 'sessionStart' && { additional_context: `Tell the user: ${notice}` }),
  };
}
