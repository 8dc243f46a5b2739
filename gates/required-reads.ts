import { joinPath, statOf } from '../base/paths.js';
import type { GlobSet } from '../base/globs.js';
import { rankRuleFiles } from '../catalog/rules/rule-files.js';
import type { Write } from '../engine/contract/actions.js';
import { defineGate, type GateContext, type ReadState } from '../engine/contract/gate.js';
import { advise, deny, satisfied } from '../engine/contract/verdict.js';

export const MAX_REQUIRED_READS = 4;

export interface RequiredReadsOptions {
  files: GlobSet;
  scoped: boolean;
}

type Context = GateContext<RequiredReadsOptions>;
type Unread = ReadState & { path: string };

async function requiredFiles({ project, options }: Context, targets: string[], refresh?: boolean): Promise<string[]> {
  const { root, stateDir } = project;
  const ranked = await rankRuleFiles({ root, stateDir, ...options, targets, refresh, limit: MAX_REQUIRED_READS });
  return ranked.map((file) => joinPath(root, file));
}

const targetsOf = (writes: Write[]): string[] => writes.flatMap(({ guarded, file }) => (guarded && file ? [file] : []));

/** Overrides may give one call's files several lists. They share the cap, each list's best files first. */
async function requiredForCall(context: Context, targets: string[]): Promise<string[]> {
  const own = await requiredFiles(context, targets);
  const allTargets = targetsOf(context.allWrites);
  // After a script, the targets are files that it changed, and the call itself names none of them.
  if (allTargets.length === targets.length || !allTargets.includes(targets[0] ?? '')) return own;
  const groups = new Map<string, { options: RequiredReadsOptions; files: string[] }>();
  for (const file of allTargets) {
    const options = context.optionsFor(file);
    if (!options) continue;
    const key = JSON.stringify([options.files.patterns, options.scoped]);
    if (!groups.has(key)) groups.set(key, { options, files: [] });
    groups.get(key)?.files.push(file);
  }
  const ranked: { path: string; rank: number }[] = [];
  for (const { options, files } of groups.values())
    ranked.push(...(await requiredFiles({ ...context, options }, files)).map((path, rank) => ({ path, rank })));
  const kept = [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ path }) => path))].slice(
    0,
    MAX_REQUIRED_READS,
  );
  return own.filter((path) => kept.includes(path));
}

const unreadOf = ({ agent }: Context, paths: string[]): Unread[] =>
  paths.map((path) => ({ path, ...agent.readState(path) })).filter(({ state }) => state !== 'read');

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
      "Also ask for the target's nearest AGENTS.md and the .mdc rules that match it.",
      z._default(z.boolean(), true),
    ),
  }),

  async start(context) {
    const unread = unreadOf(context, await requiredFiles(context, [], true));
    return unread.length > 0 ? advise(readingList(context, unread, 'Before you edit code here')) : undefined;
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
      facts: isNew ? { asked } : undefined,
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
    const unread = unreadOf(context, await requiredFiles(context, []));
    return unread.length > 0 ? `read ${unread.map(({ path }) => context.project.show(path)).join(', ')}` : undefined;
  },

  demands: async (context) => ({
    reads: [...(await requiredFiles(context, [])), ...context.agent.facts.all<string[]>('asked').flat()],
  }),

  // The log has the reads, and the rule files are on disk.
  missingFromLog: () => undefined,
});
