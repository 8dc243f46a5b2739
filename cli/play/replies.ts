import type { HostName } from '../../hosts/settings/host-files.js';
import { clip } from '../../base/text.js';
import { fieldsOf, textOf } from '../../hosts/payload.js';

/** What a host makes of a reply. */
export interface Reply {
  denial?: string;
  advice?: string;
  /** Shown to the person. */
  notice?: string;
}

function parsed(stdout: string): unknown {
  try {
    return JSON.parse(stdout);
  } catch (error) {
    throw new Error(
      stdout.trim() ? `The hook's reply is not JSON: ${clip(stdout.trim())}` : 'The hook printed no reply.',
      { cause: error },
    );
  }
}

/** Reads only the fields that this host obeys. Throws if the reply isn't JSON. */
export function readReply(host: HostName, stdout: string): Reply {
  const reply = fieldsOf(parsed(stdout));
  if (host === 'cursor') {
    const message = textOf(reply.user_message);
    return reply.permission === 'deny'
      ? { denial: message }
      : { advice: textOf(reply.additional_context), notice: message };
  }
  const output = host === 'copilot' ? reply : fieldsOf(reply.hookSpecificOutput);
  const [decision, reason] =
    host === 'gemini' ? [reply.decision, reply.reason] : [output.permissionDecision, output.permissionDecisionReason];
  return {
    denial: decision === 'deny' ? textOf(reason) : undefined,
    advice: textOf(output.additionalContext),
    notice: textOf(reply.systemMessage),
  };
}
