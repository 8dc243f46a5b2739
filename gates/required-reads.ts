import { joinPath, statOf } from '../base/paths.js';
import type { PickedRule } from '../catalog/rules/pick-rules.js';
import { defineGate, type ReadState } from '../engine/contract/gate.js';
import { advise, deny, satisfied } from '../engine/contract/verdict.js';
import {
  requiredAtStart,
  requiredForCall,
  requiredNext,
  targetsOf,
  type Context,
} from './required-reads/required-files.js';

const DEFAULT_MAX_BYTES = 60_000;
const MAX_DENIED_FILES = 50;
const SKIP_LOADED = '\nSkip any that you were given with your instructions: those count as read.';

type Unread = ReadState & { path: string };

function unreadOf({ agent, project }: Context, required: PickedRule[]): Unread[] {
  const isRead = (file: string): boolean => agent.readState(joinPath(project.root, file)).state === 'read';
  return required.flatMap(({ found, copies }) => {
    const path = joinPath(project.root, found.file);
    const known = agent.readState(path);
    return known.state === 'read' || copies.some(isRead) ? [] : [{ path, ...known }];
  });
}

function remark({ state, missing = [] }: Unread): string {
  if (state === 'changed') return ' (it changed after you read it)';
  if (state !== 'partial') return '';
  return ` (not shown yet: lines ${missing
    .slice(0, 3)
    .map(({ from, to }) => `${from}-${to ?? 'end'}`)
    .join(', ')})`;
}

function readingList({ project }: Context, unread: Unread[], opening: string): string {
  const compacted = unread.some(({ state }) => state === 'compacted')
    ? 'The conversation was compacted, so earlier reads are gone. '
    : '';
  const lines = unread.map((file) => `- ${project.show(file.path)}${remark(file)}`);
  return `${compacted}${opening}, read ${unread.length > 1 ? 'these files' : 'this file'} in full:\n${lines.join('\n')}`;
}

export default defineGate({
  id: 'required-reads',
  kind: 'procedural',
  traits: { judges: 'guarded-writes' },
  description: 'Denies a guarded write until the required files, 4 at most, are read.',
  options: ({ z, globs, describe }) => ({
    files: describe('Paths and globs of the files to read. Paths rank first, in order.', globs([])),
    scoped: describe(
      'Also ask for the rules about the target, whichever host they were written for.',
      z._default(z.boolean(), true),
    ),
    always: describe(
      'With "scoped", also ask for the rules that apply to the whole project.',
      z._default(z.boolean(), false),
    ),
    maxBytes: describe(
      'The most bytes that one call is asked to read. Files that "files" names one by one are not counted.',
      z._default(z.int().check(z.gte(0)), DEFAULT_MAX_BYTES),
    ),
  }),

  async start(context) {
    const unread = unreadOf(context, await requiredAtStart(context, true));
    if (unread.length === 0) return undefined;
    // The host's reports come after this list, and never for what it gives to a subagent.
    const { host, call, agent, project } = context;
    const mayBeLoaded = !call.tool && !agent.parent && host.reportsLoadedRules?.(project.root);
    return advise(readingList(context, unread, 'Before you edit code here') + (mayBeLoaded ? SKIP_LOADED : ''));
  },

  async before(context) {
    const targets = targetsOf(context.writes);
    if (targets.length === 0) return undefined;
    const unread = unreadOf(context, await requiredForCall(context, targets));
    if (unread.length === 0) return satisfied();
    const ghost = context.agent.facts.last<string>('missing read');
    const ghostNote =
      ghost && !statOf(ghost)
        ? `\nYou read ${context.project.show(ghost)}, which does not exist. Use the paths above.`
        : '';
    const message = readingList(context, unread, 'Before this edit') + ghostNote;
    const asked = unread.map(({ path }) => path);
    // In warn mode the same list comes up at every write.
    const isNew = String(context.agent.facts.last('asked')) !== String(asked);
    return deny(message, {
      reason: 'deny-unread-rules',
      facts: isNew ? { asked, 'denied files': targets.slice(0, MAX_DENIED_FILES) } : undefined,
      steps: asked.map((path) => ({ kind: 'read', path })),
    });
  },

  // A host may garble a non-ASCII path on its way to the hook. The agent then can't know why its read didn't count.
  after({ reads }) {
    const ghost = reads.find(
      ({ path, file }) => /[^ -~]|\?/.test(file ?? path) && /\.mdc?$|rules$/.test(path) && !statOf(path),
    );
    return ghost && { decision: 'pass', facts: { 'missing read': ghost.path } };
  },

  async pending(context) {
    const unread = unreadOf(context, await requiredNext(context));
    return unread.length > 0 ? `read ${unread.map(({ path }) => context.project.show(path)).join(', ')}` : undefined;
  },

  demands: async (context) => ({
    reads: [
      ...(await requiredAtStart(context)).map(({ found }) => joinPath(context.project.root, found.file)),
      ...context.agent.facts.all<string[]>('asked').flat(),
    ],
  }),

  // The log has the reads, and the rule files are on disk.
  missingFromLog: () => undefined,
});
