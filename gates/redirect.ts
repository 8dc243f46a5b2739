import { versionOnDisk } from '../base/changes/version.js';
import type { Write } from '../engine/contract/actions.js';
import { defineGate } from '../engine/contract/gate.js';
import { deny, objectTo } from '../engine/contract/verdict.js';
import { findRedirection, folderOf, type RedirectRule } from './redirect/destination.js';

const FILES_NAMED = 5;

const starsIn = (side: string): number => folderOf(side).split('*').length - 1;
const isFolderPattern = (side: string): boolean => side.trim() !== '' && !/\*[^/]*\*/.test(folderOf(side));

function stepFor(change: Write['change'], copy: string, original: string): string {
  // An agent that is only cleaning up must not be told to remove the original.
  if (change === 'delete')
    return `Don't remove ${copy}: it is a copy. Only if the original should go too, remove ${original}`;
  const verb = change === 'mkdir' ? 'create' : 'write to';
  return `Don't ${verb} ${copy}. Instead, ${verb} ${original}`;
}

/** Bringing a copy up to date is no edit of it: its original changed too, or it now says the same. */
function followsOriginal({ change, content }: Write, original: string, writes: Write[]): boolean {
  if (writes.some(({ path }) => path === original)) return true;
  const version = versionOnDisk(original);
  return change === 'delete' ? !version : content !== undefined && content === version?.text;
}

export default defineGate({
  id: 'redirect',
  kind: 'prohibition',
  traits: { judges: 'paths', needsOnlyTheCall: true, judgesChanges: true },
  description: 'Denies a write to a copy, and names the original.',
  options({ z, describe }) {
    const side = (text: string): ReturnType<typeof z.string> =>
      describe(text, z.string().check(z.refine(isFolderPattern, 'must be a path, with at most one * in a segment')));
    const rule = z
      .strictObject({
        from: side('The folder or file that must not be written. It may start with ~, and * stands for one segment.'),
        to: side('Where the originals are. Each * repeats what a * of `from` matched.'),
        why: describe('Told to the agent.', z.optional(z.string())),
      })
      .check(
        z.refine(({ from, to }) => starsIn(to) <= starsIn(from), '"to" has more stars than "from"'),
        z.refine(({ from, to }) => folderOf(from) !== folderOf(to), '"from" and "to" are the same'),
      );
    return { rules: describe('The most specific `from` wins.', z.array(rule)) };
  },
  before({ options, writes, project }) {
    const steps = new Map<string, RedirectRule>();
    for (const write of writes) {
      const found = findRedirection(options.rules, project.root, write);
      const isMovedThere =
        write.change === 'delete' && writes.some(({ source, named }) => source && named === found?.path);
      if (!found || isMovedThere) continue;
      steps.set(stepFor(write.change, project.show(write.named), project.show(found.path)), found.rule);
    }
    if (steps.size === 0) return undefined;
    const shown = [...steps].slice(0, FILES_NAMED);
    const more =
      steps.size > FILES_NAMED ? [`Do the same for ${steps.size - FILES_NAMED} more of this call's files.`] : [];
    const whys = new Set(shown.flatMap(([, { why }]) => (why ? [`Why: ${why}`] : [])));
    return deny([...shown.map(([step]) => step), ...more, ...whys].join('\n'), { reason: 'deny-redirect' });
  },
  finish({ options, writes, allWrites, project }) {
    const findings = writes.flatMap((write) => {
      const found = findRedirection(options.rules, project.root, write);
      if (!found || followsOriginal(write, found.path, allWrites)) return [];
      const [original, why] = [project.show(found.path), found.rule.why ? ` Why: ${found.rule.why}` : ''];
      const fix =
        write.change === 'delete' ? 'Put it back, or remove the original too.' : 'Make the change there instead.';
      return { path: write.path, message: `This file is a copy of ${original}. ${fix}${why}` };
    });
    return objectTo(findings, { reason: 'deny-redirect' });
  },
});
