import { digest } from '../../base/digest.js';
import { clip } from '../../base/text.js';
import { MAX_LOGGED_CLAIMS, type LoggedClaim } from '../../state/audit-record.js';
import { maskSecrets } from './mask-secrets.js';
import type { PolicyRun } from './policy-run.js';

const MAX_TEXT_LENGTH = 300;
const MAX_MASKED_LENGTH = 2000;

// Masking comes first, since a token that is cut in two may no longer look like one.
const loggable = (text: string | undefined): string | undefined =>
  text && clip(maskSecrets(text.slice(0, MAX_MASKED_LENGTH)), MAX_TEXT_LENGTH);

/** The claims that the gates accepted and that this agent's log doesn't hold yet. They are noted, so none is logged twice. */
export function newClaims({ results, agent: { journal } }: PolicyRun): LoggedClaim[] | undefined {
  const fresh: LoggedClaim[] = [];
  for (const { gate, claims = [] } of results) {
    for (const { label, target, reason } of claims) {
      const key = `claim ${digest(JSON.stringify([label, target, reason]))}`;
      if (journal.last(key) || fresh.length === MAX_LOGGED_CLAIMS) continue;
      journal.add(key, true);
      fresh.push({ gate, label: clip(label), target: loggable(target), reason: loggable(reason) });
    }
  }
  return fresh.length > 0 ? fresh : undefined;
}
