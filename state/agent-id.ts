import { digest } from '../base/digest.js';

const MAX_LENGTH = 120;

/** The `<id>` in file names. An id that had to be altered gets a digest, so that two sessions never share a file. */
export function agentId(session: string, subagent?: string): string {
  const id = subagent ? `${session}-${subagent}` : session;
  const safe = id.replace(/[^\w-]/g, '_').slice(0, MAX_LENGTH);
  return safe === id ? id : `${safe}-${digest(id)}`;
}
