import { joinPath } from '../../base/paths.js';
import { parseOptions } from './options.js';
import { listed, lookUp } from './tables.js';
import { patternTest, walkTree } from '../globs.js';
import { inFolder, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { HOLE, isKnown, type Outcome } from '../values.js';
import { copy, destinations, move, remove } from './files.js';
import { isExclusion, leavesTreeAlone, recordSweep, repositoryRoot } from './git-tree.js';
import { GIT_HARMLESS } from './harmless.js';
import { gitApply } from './patches.js';
import { searchFiles } from './search.js';

const GIT_CHANGING =
  'checkout switch reset merge rebase pull cherry-pick revert stash am clone init worktree submodule sparse-checkout bisect lfs archive bundle ' +
  'format-patch filter-branch filter-repo read-tree checkout-index merge-file mergetool difftool subtree fast-import send-email svn';
/** Where the options that take a value differ from the usual ones. */
const GIT_VALUED = { 'checkout switch': '-b -B -c -C --create --force-create --orphan --pathspec-from-file' };
const SVN_HARMLESS =
  'status diff log info list cat blame praise annotate help add commit propget pg proplist pl propset ps propdel lock unlock mergeinfo changelist import';
const SVN_CHANGING =
  'checkout update switch merge export patch resolve resolved cleanup mkdir relocate upgrade propedit';

/** Git matches a quoted `*.ts` at any depth. */
function pathspecs(scope: Scope, specs: string[]): string[] {
  return specs.flatMap((spec) => {
    if (spec[0] === ':') return spec === ':/' ? [repositoryRoot(scope)] : isExclusion(spec) ? [] : [HOLE];
    if (!spec.includes('*') || !isKnown(scope.cwd)) return [spec];
    const { paths, complete } = walkTree(scope, /^([^*?[]*)\//.exec(spec)?.[1] ?? '.', 'file');
    const found = paths
      .map((path) => (spec.startsWith('./') ? path : path.replace(/^\.\//, '')))
      .filter(patternTest(spec));
    return complete && found.length > 0 ? found : [...found, spec.replaceAll('*', HOLE)];
  });
}

/** An alias given with `-c` is as good as its text; any other could stand for anything. */
function runAlias(call: Invocation, scope: Scope, name: string, args: string[]): Outcome | void {
  const text = call.globals
    ?.values('-c')
    .find((setting) => setting.startsWith(`alias.${name}=`))
    ?.slice(`alias.${name}=`.length);
  if (text === undefined) return scope.effects.unknown('subcommand', `git ${name}`);
  return text[0] === '!' ? call.script(text.slice(1), scope) : call.run(['git', ...text.split(' '), ...args], scope);
}

function git(call: Invocation): Outcome | void {
  const [subcommand = 'help', ...args] = call.args;
  if (subcommand[0] === '-' || args[0] === '--help' || args[0] === '-h') return;
  // In `"$SHA:main"` the branch that is pushed to is known, though the whole word isn't.
  if (subcommand === 'push' && !args.every(isKnown))
    call.scope.effects.run(
      'git',
      call.args.map((arg) => (isKnown(arg) ? arg : arg.replace(/^(\+?).*:/s, '$1'))),
    );
  if (listed(GIT_HARMLESS, subcommand) && !args.some((arg) => arg.startsWith('--output'))) return;
  const scope = (call.globals?.values('-C --work-tree') ?? []).reduce(inFolder, call.scope.fork());
  const options = parseOptions(
    args,
    lookUp(GIT_VALUED, subcommand) ?? '-s --source -e --exclude -m --message --output --pathspec-from-file',
  );
  const { operands } = options;
  const rewrite = (specs: string[]): void =>
    pathspecs(scope, options.has('--pathspec-from-file') ? [HOLE] : specs).forEach((path) => scope.write(path));
  const dryRun = options.has('-n --dry-run');
  switch (subcommand) {
    case 'rev-parse':
      return { output: [args.join(' ') === '--show-toplevel' ? `${repositoryRoot(scope)}\n` : HOLE] };
    case 'ls-files':
      return {
        output: [
          () =>
            options.flags.some(({ name }) => name !== '-z') ? [HOLE] : searchFiles(scope, pathspecs(scope, operands)),
        ],
      };
    case 'grep':
      return call.run(['grep', '-r', ...args], scope);
    case 'mv':
      return destinations(scope, options).forEach(([source, target]) => dryRun || move(scope, source, target));
    case 'rm':
      return remove(scope, dryRun || options.has('--cached') ? [] : pathspecs(scope, operands));
    case 'restore':
      return rewrite(options.has('-S --staged') && !options.has('-W --worktree') ? [] : operands);
    case 'checkout': {
      if (args.includes('--')) return rewrite(args.slice(args.indexOf('--') + 1));
      // The first operand is a branch or commit unless it names a file. A branch may well share a folder's name.
      const [first = ''] = operands;
      const isPath = scope.kindOf(first) === 'file' || /^\.$|^\.\/|\/$|\*/.test(first);
      const paths = options.has('-b -B --orphan') ? [] : operands.slice(isPath ? 0 : 1);
      if (paths.length > 0) return rewrite(paths);
      break;
    }
    case 'clean': {
      if (dryRun) return;
      recordSweep(scope, subcommand, options, operands);
      // Only untracked files go, and which those are isn't known.
      const paths = operands.filter((spec) => !isExclusion(spec));
      return (paths.length > 0 ? paths : [HOLE]).forEach((path) =>
        remove(scope, [scope.kindOf(path) === 'folder' ? joinPath(path, HOLE) : path]),
      );
    }
    case 'stash': {
      const paths =
        operands[0] === 'push' ? operands.slice(1) : args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
      recordSweep(scope, subcommand, options, paths);
      // Given paths, it puts them back as they were committed.
      rewrite(paths);
      break;
    }
    case 'apply':
      return gitApply(call, args, scope);
    case 'rebase':
      for (const command of parseOptions(args, '-x --exec').values('-x --exec')) call.script(command, scope);
      break;
    case 'submodule':
    case 'bisect': {
      const at = args.findIndex((arg) => arg === 'foreach' || arg === 'run');
      if (at >= 0)
        call.script(parseOptions(args.slice(at + 1), '', true).operands.join(' '), scope.fork({ cwd: HOLE }));
    }
  }
  if (listed(GIT_HARMLESS, subcommand)) return options.values('--output').forEach((file) => scope.write(file));
  if (!listed(GIT_CHANGING, subcommand)) return runAlias(call, scope, subcommand, args);
  if (!leavesTreeAlone(subcommand, options)) scope.effects.unknown('program', `git ${subcommand}`);
}

function svn({ args: [subcommand = 'help', ...args], scope }: Invocation): void {
  if (subcommand[0] === '-' || listed(SVN_HARMLESS, subcommand)) return;
  const options = parseOptions(args, '-m --message -F --file -r --revision --depth --username --password');
  if (options.operands.at(-1)?.match(/^\^\/|:\/\//) || options.has('--keep-local --help')) return;
  if (subcommand === 'delete') remove(scope, options.operands);
  else if (subcommand === 'revert') for (const path of options.operands) scope.write(path);
  else if (listed('move copy', subcommand))
    for (const pair of destinations(scope, options)) (subcommand === 'move' ? move : copy)(scope, ...pair);
  else scope.effects.unknown(listed(SVN_CHANGING, subcommand) ? 'program' : 'subcommand', `svn ${subcommand}`);
}

export const VERSION_CONTROL: Programs = { git, svn };
