import { lstatSync } from 'node:fs';
import { parentFolder, statOf } from '../base/paths.js';
import { defineGate } from '../engine/contract/gate.js';
import { pass, rewrite } from '../engine/contract/verdict.js';
import { movedCommandFile, sourceCommand } from './heredoc/moved-command.js';

const DAY_MS = 24 * 60 * 60 * 1000;

/** `<<WORD` with `WORD` on a line of its own. `<<<` and a shift such as `1 << n` have no such line. */
function hasHeredoc(command: string): boolean {
  const lines = new Set(command.split('\n').map((line) => line.trim()));
  const openers = command.matchAll(/(?<!<)<<-?[ \t]*(?:'([^'\n]+)'|"([^"\n]+)"|\\?([^\s<>|&;()'"]+))/g);
  return [...openers].some(([, single, double, bare]) => lines.has(single ?? double ?? bare ?? ''));
}

/** In a shared temporary folder, another user could have made ours first, and could then swap the file. */
function isPrivate(folder: string): boolean {
  const stats = statOf(folder, lstatSync);
  return (
    !stats || !process.getuid || (stats.isDirectory() && stats.uid === process.getuid() && (stats.mode & 0o077) === 0)
  );
}

export default defineGate({
  id: 'heredoc',
  kind: 'rewrite',
  description: 'Moves a long heredoc command, which breaks in Bash on Windows, to a file that the shell sources.',
  options: ({ z, describe }) => ({
    maxChars: describe(
      'The longest heredoc command that is left as it is.',
      z._default(z.int().check(z.positive()), 6000),
    ),
  }),

  before({ call: { command, shell }, options }) {
    if (!command || command.length <= options.maxChars || shell === 'powershell' || !hasHeredoc(command))
      return undefined;
    const path = movedCommandFile(
      process.getBuiltinModule('node:crypto').createHash('sha256').update(command).digest('hex'),
    );
    const folder = parentFolder(path);
    if (!isPrivate(folder))
      return pass({
        notice: `A long heredoc was left as it is, because ${folder} is not private. Remove that folder.`,
      });
    return rewrite(sourceCommand(path), {
      reason: 'rewrite-heredoc',
      saves: [{ path, content: command, pruneAfterMs: DAY_MS }],
    });
  },
});
