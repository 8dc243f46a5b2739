import { isBinary } from '../base/line-count.js';
import { statOf } from '../base/paths.js';
import type { Write } from '../engine/contract/actions.js';
import { defineGate } from '../engine/contract/gate.js';
import { deny, satisfied } from '../engine/contract/verdict.js';

const MAX_LISTED = 8;

/** A file that is only moved keeps its text. */
const isMovedUnchanged = (write: Write, writes: Write[]): boolean =>
  write.change === 'delete' &&
  writes.some(({ source, edits }) => (source === write.path || source === write.named) && !edits?.length);

function hasTextToRead(path: string): boolean {
  const stats = statOf(path);
  return stats?.isFile() === true && stats.size > 0;
}

export default defineGate({
  id: 'read-before-edit',
  kind: 'procedural',
  traits: { judges: 'guarded-writes' },
  description: 'Denies changing a guarded file that this agent has neither read nor written.',

  before({ writes, agent, project }) {
    const edits = writes.filter(
      (write) =>
        write.guarded &&
        !write.formatter &&
        !write.created &&
        !isMovedUnchanged(write, writes) &&
        hasTextToRead(write.path),
    );
    if (edits.length === 0) return undefined;
    const unseen = [...new Set(edits.map(({ path }) => path))].filter(
      (path) => !agent.hasSeen(path) && !isBinary(path),
    );
    if (unseen.length === 0) return satisfied();
    const shown = unseen.slice(0, MAX_LISTED).map((path) => project.show(path));
    const more =
      unseen.length > MAX_LISTED ? `\nand ${unseen.length - MAX_LISTED} more. Change fewer files in one call.` : '';
    const message =
      unseen.length === 1
        ? `Read ${shown[0]} before you change it. The part that you will change is enough.`
        : `Read these files before you change them. The parts that you will change are enough:\n- ${shown.join('\n- ')}${more}`;
    return deny(message, { reason: 'deny-unread-file', steps: unseen.map((path) => ({ kind: 'read', path })) });
  },

  missingFromLog: ({ writes }) =>
    writes.some(({ guarded, created, path }) => guarded && !created && !statOf(path))
      ? 'the file is gone, so what it held is not known'
      : undefined,
});
