import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { matchRule } from '../../gates/commands/match-rule.js';
import { analyzeCommand } from '../../shell/analyze.lazy.js';
import { numberedLines, PACKAGE_ROOT } from './files.js';

export const SHELL_CASES = readFileSync(`${PACKAGE_ROOT}/test/fixtures/shell-cases.jsonl`, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const NAMES =
  'src/a.ts src/b.ts src/lib/c.js docs/hub.md README.md .cursorrules .cursor/rules/core.mdc scripts/build.mjs scripts/release.sh packages/core/index.ts dist/out.js';

/** The files that the shell cases speak of, 400 lines each. */
export const SHELL_FILES = Object.fromEntries(NAMES.split(' ').map((name) => [name, numberedLines(400)]));

const MARKS = { write: '', delete: '-', mkdir: '+' };

/** A command's actions in short: `-a` is deleted, `+a` a new folder, `a/**` a whole folder, `a:1-20` a range, `a?` uncertain. */
export function summarize(command, cwd, shell = 'bash') {
  const actions = analyzeCommand({ command, cwd, shell });
  const of = (kind) => actions.filter((action) => action.kind === kind);
  const name = ({ path }) => (`${resolve(path)}/`.startsWith(`${cwd}/`) ? relative(cwd, path) || '.' : resolve(path));
  const range = ({ range }) => (range ? `:${range.from}-${range.to ?? ''}` : '');
  return {
    actions,
    writes: of('write')
      .map((write) => MARKS[write.change] + name(write) + (write.recursive ? '/**' : ''))
      .sort(),
    reads: of('read').map((read) => name(read) + range(read) + (read.uncertain ? '?' : '')),
    causes: [...new Set(of('unknown').map(({ cause }) => cause))].sort(),
    runs: (rule) => of('run').some((run) => matchRule(rule, run) === 'yes'),
  };
}

/** Rows of `command  => expected`, with `⏎` for a line break in the command. */
export const table = ({ raw: [text] }) =>
  text
    .trim()
    .split('\n')
    .filter((row) => row.trim() !== '')
    .map((row) => {
      const [command, expected = ''] = row
        .trim()
        .replaceAll('\\`', '`')
        .replaceAll('\\${', '${')
        .split(/ {2,}=> ?/);
      return [command.replaceAll('⏎', '\n'), expected];
    });

/** Runs `work` as the analysis would on Windows, where more counts as a sign of PowerShell. Paths stay those of this system. */
export function asOnWindows(work) {
  const platform = Object.getOwnPropertyDescriptor(process, 'platform');
  Object.defineProperty(process, 'platform', { value: 'win32' });
  try {
    return work();
  } finally {
    Object.defineProperty(process, 'platform', platform);
  }
}
