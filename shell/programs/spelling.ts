import { parseOptions, type Options } from './options.js';
import { listed, lookUp, usualSpelling } from './tables.js';

export interface Form {
  program: string;
  args: string[];
  /** The options that came before the subcommand. */
  globals?: Options;
}

const PROGRAM_ALIASES =
  'python=py,pypy node=nodejs sed=gsed awk=gawk,mawk powershell=pwsh preflight=preflight-gate,preflight.cjs yarn=yarnpkg';

/** Programs that take a subcommand, each with its global options that take a value. */
const GLOBAL_OPTIONS: Record<string, string> = {
  git: '-C -c --git-dir --work-tree --namespace --config-env --attr-source',
  svn: '-m --message -F --file -r --revision --username --password --config-dir --config-option --depth --changelist --trust-server-cert-failures',
  hg: '-R --repository --cwd --config',
  pip: '--python --cache-dir --log --proxy --retries --timeout --exists-action --trusted-host --cert --client-cert --use-feature -i --index-url',
  'uv poetry pipenv pdm': '-C --directory --project --cache-dir --config-file --color -p --python',
  npm: '-C --prefix -w --workspace --registry --loglevel --userconfig --cache',
  pnpm: '-C --dir -F --filter --filter-prod --reporter --loglevel --registry --workspace-concurrency',
  'yarn bun': '--cwd --filter --registry -e --eval -p',
  'docker podman': '-H --host -c --context --config -l --log-level',
  'kubectl helm': '-n --namespace --context --kube-context --kubeconfig --cluster --user -s --server',
  gh: '-R --repo',
  'cargo go': '-C -Z --config --color',
  'apt apt-get': '-o -c -t',
};

const SUBCOMMAND_ALIASES: Record<string, string> = {
  git: 'add=stage',
  'svn hg':
    'commit=ci checkout=co update=up delete=del,remove,rm move=mv,rename,ren copy=cp status=st,stat diff=di list=ls switch=sw help=h,?',
  npm: 'install=i,in,add,isntall uninstall=un,remove,rm,r,unlink update=up,upgrade test=t,tst run=run-script exec=x ci=clean-install',
  pnpm: 'install=i remove=rm,un,uninstall update=up,upgrade test=t,tst run=run-script',
  bun: 'install=i add=a remove=rm',
};

/** Git takes any unambiguous start of a long option. These are the options that change a verdict. */
const GIT_LONG_OPTIONS: Record<string, string> = {
  restore: '--staged --worktree --source',
  reset: '--hard --merge --keep',
  'clean rm mv add': '--dry-run --force --exclude --cached --all',
  'commit stash': '--no-verify --amend --all --dry-run',
  'push branch checkout switch': '--force --delete --dry-run --no-verify',
};

function inFull(subcommand: string, args: string[]): string[] {
  const options = args.some((arg) => arg.startsWith('--')) && lookUp(GIT_LONG_OPTIONS, subcommand)?.split(' ');
  return options ? args.map((arg) => (arg.length > 3 && options.find((name) => name.startsWith(arg))) || arg) : args;
}

/** Modules that `python -m` runs just as their own command would. */
const PYTHON_TOOLS =
  'pip uv pipx poetry pytest unittest mypy flake8 pylint black isort ruff autopep8 yapf venv build twine json.tool http.server py_compile';
export const PYTHON_OPTIONS = '-c -m -W -X';

/** `pip` for `C:\venv\Scripts\pip3.11.exe`. */
export function programName(word: string): string {
  if (/preflight[\\/]cli\.cjs$/.test(word)) return 'preflight';
  const file = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  const name = listed('.exe .cmd', file.slice(-4).toLowerCase()) ? file.slice(0, -4).toLowerCase() : file;
  const versioned = name[0] === 'p' || name[0] === 'r' ? /^(pip|python|pypy|perl|ruby|php)[\d.]+$/.exec(name) : null;
  return usualSpelling(PROGRAM_ALIASES, versioned?.[1] ?? name);
}

function afterGlobals(program: string, args: string[]): Form {
  const valued = lookUp(GLOBAL_OPTIONS, program);
  if (valued === undefined) return { program, args };
  // `cargo +nightly build` picks a toolchain.
  const globals = parseOptions(args[0]?.startsWith('+') ? args.slice(1) : args, valued, true);
  const [subcommand, ...rest] = globals.operands;
  if (subcommand === undefined) return { program, args };
  if (globals.has('--help -h --version')) return { program, args: ['help', ...globals.operands] };
  const moved = globals.has('-g --global') ? ['-g'] : [];
  const usual = usualSpelling(lookUp(SUBCOMMAND_ALIASES, program), subcommand);
  return { program, args: [usual, ...moved, ...(program === 'git' ? inFull(usual, rest) : rest)], globals };
}

/** The command that this one is just another way to write. */
function synonym({ program, args, globals }: Form): Form | undefined {
  const [first, second = ''] = args;
  if (program === 'python') {
    const at = args.findIndex((arg) => /^-[A-Za-z]*m/.test(arg));
    const end = at + (/^-[^m]*m$/.test(args[at] ?? '') ? 2 : 1);
    const options = parseOptions(args.slice(0, end), PYTHON_OPTIONS, true);
    const tool = programName(options.value('-m') ?? '');
    return options.operands.length === 0 && listed(PYTHON_TOOLS, tool)
      ? afterGlobals(tool, args.slice(end))
      : undefined;
  }
  if (program === 'uv' && first === 'pip') return afterGlobals('pip', args.slice(1));
  if (program === 'docker-compose') return { program: 'docker', args: ['compose', ...args] };
  const runIsOptional = listed('pnpm yarn', program) || (program === 'npm' && listed('test start', second));
  return first === 'run' && /^\w/.test(second) && runIsOptional ? { program, args: args.slice(1), globals } : undefined;
}

/** The command as typed, then each more usual way to write it: `python -m pip install` is also `pip install`. */
export function commandForms([word = '', ...args]: string[]): Form[] {
  const forms: Form[] = [];
  let form: Form | undefined = afterGlobals(programName(word), args);
  for (; form && forms.length < 4; form = synonym(form)) forms.push(form);
  return forms;
}
