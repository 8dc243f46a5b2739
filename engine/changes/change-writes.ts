import { renameSources } from '../../base/changes/renames.js';
import type { FileChange } from '../../base/changes/version.js';
import type { Write } from '../contract/actions.js';
import type { Policy } from '../policy/policy.js';
import { placeAction } from '../run/place-actions.js';

/**
 * A finished change as `write` actions. A rename is a delete, and a write whose `source` is the old path. A file has
 * its text only if both sides are known, since no gate could otherwise tell what is new in it.
 */
export function changeWrites(policy: Policy, changes: FileChange[]): Write[] {
  const sources = renameSources(changes);
  return changes.map(({ path, before, after }) => {
    const [previous, content] = [before ? before.text : '', after ? after.text : ''];
    const hasText = previous !== undefined && content !== undefined;
    const write: Write = {
      kind: 'write',
      change: after ? 'write' : 'delete',
      path,
      named: path,
      file: undefined,
      guarded: false,
      ...(!before && { created: true }),
      ...(hasText && { previous }),
      ...(hasText && after && { content, source: sources.get(path) }),
    };
    return placeAction(policy, write) as Write;
  });
}
