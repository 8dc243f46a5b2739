import { baseName } from '../../base/paths.js';
import { parseOptions } from './options.js';
import { listed } from './tables.js';
import { inFolder, unknownProgram, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { HOLE, type Outcome } from '../values.js';
import { wrapper } from './wrappers.js';

const QUERIES = 'help list ls ll view info show outdated why explain root bin prefix whoami search freeze check';
/** Programs that `pnpm NAME` and `yarn NAME` run from node_modules. Any other name is taken for a script of the package. */
const INSTALLED_TOOLS =
  'preflight preflight-gate prettier eslint biome oxlint oxfmt stylelint dprint tsc tsx ts-node node rimraf shx cross-env';
const PYTHON_RUN_OPTIONS =
  '--with --from --spec -p --python --project --package --extra --group --env-file -n --name --prefix -e --environment';

const withoutVersion = (name: string): string => (name.includes('@', 1) ? name.slice(0, name.indexOf('@', 1)) : name);

/** Runs the program of a package, as npx does. */
function runPackage(call: Invocation, args: string[], scope: Scope): Outcome | void {
  const options = parseOptions(args, '-p --package -c --call -w --workspace --prefix --registry --cache', true);
  const inner = options.has('-w --workspace') ? scope.fork({ cwd: HOLE }) : scope;
  const source = options.value('-c --call');
  const [name, ...rest] = options.operands;
  if (source !== undefined) return call.script([source, ...options.operands].join(' '), inner);
  if (name === undefined) return;
  const program = name[0] === '.' || name[0] === '/' ? name : baseName(withoutVersion(name));
  return call.run([program, ...(rest[0] === '--' ? rest.slice(1) : rest)], inner);
}

function nodeManager(call: Invocation): Outcome | void {
  const { program, args, globals } = call;
  const [subcommand = 'install', ...rest] = args;
  if (listed(`${QUERIES} -v`, subcommand)) return;
  const inPackages = globals?.has(
    `-F --filter -r --recursive --workspace --workspaces${program === 'npm' ? ' -w' : ''}`,
  );
  const scope = (): Scope => inFolder(call.scope, inPackages ? HOLE : globals?.value('-C --dir --cwd'));
  if (listed('exec dlx x', subcommand)) return runPackage(call, rest, scope());
  if (program === 'yarn' && subcommand === 'workspace')
    return call.run(['yarn', ...rest.slice(1)], inFolder(call.scope, HOLE));
  if (program !== 'npm' && listed(INSTALLED_TOOLS, subcommand)) return runPackage(call, args, scope());
  const file = subcommand === 'run' ? (rest[0] ?? '') : subcommand;
  if (program === 'bun' && /^-(e|p|-eval)$|\.[cm]?[jt]sx?$/.test(file))
    return call.run(['node', ...args.slice(args.indexOf(file))], scope());
  if (program === 'bun' && subcommand === 'run' && listed(INSTALLED_TOOLS, file))
    return runPackage(call, rest, scope());
  unknownProgram(call);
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
  'npx pnpx bunx': (call) => runPackage(call, call.args, call.scope.fork()),
  'pip uv poetry pipenv pdm pipx hatch pixi conda mamba micromamba bundle': pythonManager,
  uvx: (call) =>
    pythonManager({ ...call, args: ['run', ...call.args.map((arg, at) => (at === 0 ? withoutVersion(arg) : arg))] }),
};
