import type { GlobSet } from '../base/globs.js';
import { clip } from '../base/text.js';
import { matchesWrite } from '../base/write-globs.js';
import { defineGate } from '../engine/contract/gate.js';
import { deny, objectTo } from '../engine/contract/verdict.js';
import { changesTheTree } from '../shell/programs/purposes.js';

const EVERYTHING = '**';
const FILES_NAMED = 5;
const DEFAULT_INSTEAD =
  'Describe the change in your answer, as a diff if that helps, and leave it to the user to apply.';

const coversAll = (paths: GlobSet): boolean => paths.patterns.join() === EVERYTHING;

const scopeOf = (paths: GlobSet): string =>
  coversAll(paths)
    ? 'All files are read-only here'
    : `These paths are read-only: ${clip(paths.patterns.join(', '), 200)}`;

export default defineGate({
  id: 'read-only',
  kind: 'prohibition',
  traits: { judges: 'paths', needsOnlyTheCall: true, judgesChanges: true },
  description: 'Denies writes, by any tool or by the shell.',
  options: ({ z, globs, describe }) => ({
    paths: describe('The files that may not change. By default all, inside the project or not.', globs([EVERYTHING])),
    instead: describe('What the agent should do instead.', z.optional(z.string())),
  }),
  before({ options, writes, actions, project }) {
    const refuse = (cause: string): ReturnType<typeof deny> =>
      deny(`${cause} ${options.instead?.trim() || DEFAULT_INSTEAD}`, { reason: 'deny-read-only' });
    const everything = coversAll(options.paths);
    const refused = writes.filter((write) => everything || matchesWrite(options.paths, project.root, write));
    const names = [...new Set(refused.map((write) => clip(project.show(write.path), 160)))];
    if (names.length > 0) {
      const listed =
        names.slice(0, FILES_NAMED).join(', ') +
        (names.length > FILES_NAMED ? ` and ${names.length - FILES_NAMED} more` : '');
      return refuse(`This call would change ${listed}. ${scopeOf(options.paths)}, for every tool and for the shell.`);
    }
    const writesSomewhere = actions.some(
      (action) => action.kind === 'unknown' && (action.cause === 'target' || changesTheTree(action.detail)),
    );
    return everything && writesSomewhere
      ? refuse('This command writes to files, and all files are read-only here.')
      : undefined;
  },
  finish({ options: { paths, instead }, writes, project }) {
    const findings = writes
      .filter((write) => matchesWrite(paths, project.root, write))
      .map(({ path, change, created }) => ({
        path,
        subject: 'read-only',
        message:
          `This file was ${change === 'delete' ? 'removed' : created ? 'added' : 'changed'}. ${scopeOf(paths)}. ${instead?.trim() ?? ''}`.trim(),
        step: 'Undo your changes to the read-only files, and only yours.',
      }));
    return objectTo(findings, { reason: 'deny-read-only' });
  },
});
