import { baseName } from '../../base/paths.js';
import { parseOptions } from './options.js';
import { listed } from './tables.js';
import { inFolder, unknownProgram, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import type { Outcome } from '../values.js';
import { inPackages, picked, selectorsIn } from './package-filters.js';
import { runLine, wrapper } from './wrappers.js';

const QUERIES = 'help list ls ll view info show outdated why explain root bin prefix whoami search freeze check';
/** Programs that `pnpm NAME` and `yarn NAME` run from node_modules. Any other name is taken for a script of the package. */
const INSTALLED_TOOLS =
  'preflight preflight-gate prettier eslint biome oxlint oxfmt stylelint dprint tsc tsx ts-node node rimraf shx cross-env ' +
  'dotenv dotenvx lerna ast-grep sg jscodeshift';
const PYTHON_RUN_OPTIONS =
  '--with --from --spec -p --python --project --package --extra --group --env-file -n --name --prefix -e --environment';

const withoutVersion = (name: string): string => (name.includes('@', 1) ? name.slice(0, name.indexOf('@', 1)) : name);

/** `prettier` for `prettier@3`, `biome` for `@biomejs/biome` and `ast-grep` for `@ast-grep/cli`. */
const programOfPackage = (name: string): string =>
  name[0] === '.' || name[0] === '/' ? name : baseName(withoutVersion(name).replace(/^@(.+)\/cli$/, '$1'));

/** Runs the program of a package, as npx does. */
function runPackage(call: Invocation, args: string[], scope: Scope): Outcome | void {
  const options = parseOptions(
    args,
    '-p --package -c --call -w --workspace -F --filter --prefix --registry --cache',
    true,
  );
  const source = options.value('-c --call');
  const [name = '', ...rest] = options.operands;
  if (source === undefined && name === '') return;
  return inPackages(scope, selectorsIn(options, 'npm'), (inner) => {
    if (source !== undefined || name.includes(' '))
      return call.script([source ?? '', ...options.operands].join(' '), inner);
    return call.run([programOfPackage(name), ...(rest[0] === '--' ? rest.slice(1) : rest)], inner);
  });
}

/** `yarn workspace NAME ...` and `yarn workspaces foreach ...`. */
function yarnWorkspaces(call: Invocation, scope: Scope): Outcome | void {
  const [subcommand, name = '', ...rest] = call.args;
  if (subcommand === 'workspace') return inPackages(scope, [name], (inner) => call.run(['yarn', ...rest], inner));
  if (name !== 'foreach') return listed(QUERIES, name) ? undefined : unknownProgram(call);
  const options = parseOptions(rest, '--include --exclude --from -j --jobs', true);
  return inPackages(scope, picked(options, '--include', '--exclude'), (inner) =>
    call.run(['yarn', ...options.operands], inner),
  );
}

function nodeManager(call: Invocation): Outcome | void {
  const { program, args, globals } = call;
  const [subcommand = 'install', ...rest] = args;
  if (listed(`${QUERIES} -v`, subcommand)) return;
  const start = (): Scope => inFolder(call.scope, globals?.value('-C --dir --cwd'));
  const within = (run: (scope: Scope) => Outcome | void): Outcome | void =>
    inPackages(start(), globals && selectorsIn(globals, program), run);
  if (listed('exec dlx x', subcommand)) return within((scope) => runPackage(call, rest, scope));
  if (program === 'yarn' && listed('workspace workspaces', subcommand)) return yarnWorkspaces(call, start());
  if (program !== 'npm' && listed(INSTALLED_TOOLS, subcommand)) return within((scope) => runPackage(call, args, scope));
  const file = subcommand === 'run' ? (rest[0] ?? '') : subcommand;
  if (program === 'bun' && /^-(e|p|-eval)$|\.[cm]?[jt]sx?$/.test(file))
    return within((scope) => call.run(['node', ...args.slice(args.indexOf(file))], scope));
  if (program === 'bun' && subcommand === 'run' && listed(INSTALLED_TOOLS, file))
    return within((scope) => runPackage(call, rest, scope));
  unknownProgram(call);
}

function lerna(call: Invocation): Outcome | void {
  const options = parseOptions(call.args, '--scope --ignore --since --concurrency');
  const [subcommand, ...words] = options.operands;
  if (subcommand !== 'exec') return unknownProgram(call);
  return inPackages(call.scope, picked(options, '--scope', '--ignore'), (scope) => runLine(call, words, scope));
}

function pythonManager(call: Invocation): Outcome | void {
  const args = call.args[0] === 'tool' ? call.args.slice(1) : call.args;
  if (!listed('run exec', args[0] ?? ''))
    return listed(`${QUERIES} -V`, args[0] ?? 'help') ? undefined : unknownProgram(call);
  const scope = inFolder(call.scope, call.globals?.value('-C --directory'));
  const rest = args[1] === '-m' || args[1] === '-' ? ['python', ...args.slice(1)] : args.slice(1);
  return wrapper({ valued: PYTHON_RUN_OPTIONS, folder: '--directory --cwd' })({ ...call, args: rest, scope });
}

export const PACKAGE_MANAGERS: Programs = {
  'npm pnpm yarn bun': nodeManager,
  lerna,
  'npx pnpx bunx': (call) => runPackage(call, call.args, call.scope.fork()),
  'pip uv poetry pipenv pdm pipx hatch pixi conda mamba micromamba bundle': pythonManager,
  uvx: (call) =>
    pythonManager({ ...call, args: ['run', ...call.args.map((arg, at) => (at === 0 ? withoutVersion(arg) : arg))] }),
};
