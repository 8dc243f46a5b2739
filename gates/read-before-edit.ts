import { isBinary } from '../base/line-count.js';
import { statOf } from '../base/paths.js';
import type { Write } from '../engine/contract/actions.js';
import { defineGate, NO_FILE_TEXT, type GateContext } from '../engine/contract/gate.js';
import { deny, satisfied } from '../engine/contract/verdict.js';
import { askForLines } from './read-before-edit/ask-for-lines.js';
import { unseenLines, type UnseenLines } from './read-before-edit/unseen-lines.js';

const MAX_LISTED = 8;

const isMoveOf = (removal: Write, { source }: Write): boolean => source === removal.path || source === removal.named;

/** A file that is only moved keeps its text. */
const isMovedUnchanged = (write: Write, writes: Write[]): boolean =>
  write.change === 'delete' && writes.some((each) => isMoveOf(write, each) && !each.edits?.length);

function hasTextToRead(path: string): boolean {
  const stats = statOf(path);
  return stats?.isFile() === true && stats.size > 0;
}

type Context = GateContext<{ exact: boolean }>;

const editsOf = ({ writes }: Context): Write[] =>
  writes.filter(
    (write) =>
      write.guarded &&
      !write.formatter &&
      !write.created &&
      !isMovedUnchanged(write, writes) &&
      hasTextToRead(write.path),
  );

function askForFiles({ project }: Context, unseen: string[]): string {
  const shown = unseen.slice(0, MAX_LISTED).map((path) => project.show(path));
  const more =
    unseen.length > MAX_LISTED ? `\nand ${unseen.length - MAX_LISTED} more. Change fewer files in one call.` : '';
  return unseen.length === 1
    ? `Read ${shown[0]} before you change it. The part that you will change is enough.`
    : `Read these files before you change them. The parts that you will change are enough:\n- ${shown.join('\n- ')}${more}`;
}

/** A host that hides ranges also reports an edit as a write of the whole file, so there any read counts. */
const isExact = ({ options, host }: Context): boolean => options.exact && !host.hidesReadRange;

/** Lines that a message quoted are no read of the file, but under `exact` they are as good. */
const hasSeenAny = (context: Context, path: string): boolean =>
  context.agent.hasSeen(path) ||
  (isExact(context) && !context.agent.unseenLines(path).some(({ from, to }) => from === 1 && to === undefined));

function partlyUnseen(context: Context, edits: Write[]): Map<string, UnseenLines> {
  const found = new Map<string, UnseenLines>();
  for (const write of isExact(context) ? context.writes : []) {
    // A move with an edit or a patch changes lines of the file that it starts from.
    const move = write.change === 'delete' && context.writes.find((each) => isMoveOf(write, each));
    if (!edits.includes(write) && !(write.guarded && move && move.patched)) continue;
    const unseen = unseenLines(move ? { ...move, path: write.path, source: undefined } : write, context.agent);
    if (unseen) found.set(write.path, unseen);
  }
  return found;
}

export default defineGate({
  id: 'read-before-edit',
  kind: 'procedural',
  traits: { judges: 'guarded-writes' },
  description: 'Denies changing a guarded file that this agent has neither read nor written.',
  options: ({ z, describe }) => ({
    exact: describe(
      'The lines that an edit changes must have been shown, as they are now. Replacing or deleting a file needs all of it.',
      z._default(z.boolean(), false),
    ),
  }),

  before(context) {
    const edits = editsOf(context);
    const partly = partlyUnseen(context, edits);
    if (edits.length + partly.size === 0) return undefined;
    const unread = [...new Set(edits.map(({ path }) => path))].filter(
      (path) => !partly.has(path) && !hasSeenAny(context, path) && !isBinary(path),
    );
    if (unread.length + partly.size === 0) return satisfied();
    const { message, steps } = askForLines(context, partly);
    const isAnyUnread = unread.length > 0 || [...partly.keys()].some((path) => !context.agent.hasSeen(path));
    return deny([unread.length > 0 && askForFiles(context, unread), message].filter(Boolean).join('\n'), {
      reason: isAnyUnread ? 'deny-unread-file' : 'deny-unread-lines',
      steps: [...unread.map((path) => ({ kind: 'read' as const, path })), ...steps],
    });
  },

  missingFromLog(context) {
    const { writes, agent } = context;
    if (writes.some(({ guarded, created, path }) => guarded && !created && !statOf(path)))
      return 'the file is gone, so what it held is not known';
    const isPartlyRead = ({ path }: Write): boolean => agent.hasSeen(path) && agent.unseenLines(path).length > 0;
    return isExact(context) && editsOf(context).some(isPartlyRead) ? NO_FILE_TEXT : undefined;
  },
});
