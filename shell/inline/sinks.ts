import { baseName, joinPath } from '../../base/paths.js';
import { lookUp } from '../programs/tables.js';
import { expandGlob } from '../globs.js';
import type { Invocation } from '../invocation.js';
import { copy, makeFolder, move, remove } from '../programs/files.js';
import type { Scope } from '../scope.js';
import { HOLE } from '../values.js';
import { Evaluator } from './evaluate.js';
import { expressionBefore, readSource, splitOutside, type Language, type Source } from './source.js';

type Effect = 'read' | 'open' | 'put' | 'write' | 'remove' | 'mkdir' | 'copy' | 'move' | 'chdir' | 'run';

/** Functions whose first argument is the path or command. `os.remove` needs its module; `unlink` is one by any route. */
const FUNCTIONS: Record<string, Effect> = {
  'readFile readFileSync createReadStream File.read file_get_contents read_csv require print log': 'read',
  'open openSync fopen File.new': 'open',
  'writeFile writeFileSync outputFile outputFileSync writeTextFile writeTextFileSync file_put_contents Bun.write File.write IO.write':
    'put',
  'appendFile appendFileSync createWriteStream truncateSync fs.truncate os.truncate writeJson writeJsonSync to_csv to_json savefig FileUtils.touch':
    'write',
  'unlink unlinkSync rm rmSync rm_rf rm_f rmdir rmdirSync rmtree removeSync os.remove fs.remove Deno.remove File.delete':
    'remove',
  'mkdir mkdirSync makedirs mkdir_p': 'mkdir',
  'copyFile copyFileSync cp cpSync copySync copyfile copy2 copytree shutil.copy os.symlink symlinkSync': 'copy',
  'renameSync moveSync os.rename os.replace fs.rename promises.rename File.rename shutil.move FileUtils.mv': 'move',
  chdir: 'chdir',
  'system popen execSync execFileSync spawnSync execFile spawn shell_exec check_call check_output Popen subprocess.run subprocess.call child_process.exec':
    'run',
};

/** Methods of Python's `Path`, where the path comes before the dot. */
const PATH_METHODS: Record<string, Effect> = {
  open: 'open',
  'read_text read_bytes': 'read',
  write_text: 'put',
  'write_bytes touch': 'write',
  'unlink rmdir': 'remove',
  mkdir: 'mkdir',
  rename: 'move',
};

interface Site {
  call: Invocation;
  scope: Scope;
  /** The source text of the arguments. */
  args: string[];
  values(expression: string | undefined): string[];
  /** Notes an argument that is only read. */
  reads(expression: string | undefined): void;
  /** The values of an argument that is written to. */
  targets(expression: string | undefined): string[];
}

function recordOpen({ scope, args, values, reads, targets }: Site, language: Language): void {
  if (language === 'perl') {
    // open(F, ">path") or open(F, ">", "path")
    const [, mode, path] = /^\s*(\+?>>?|\+<)\s*(.*)/.exec(values(args[1])[0] ?? '') ?? [];
    return mode ? (args[2] ? values(args[2]) : [path ?? '']).forEach((file) => scope.write(file)) : undefined;
  }
  const mode = args.find((arg) => /^mode\s*=/.test(arg)) ?? args.slice(1, 2).find((arg) => !/^\w+\s*=/.test(arg));
  const writes = mode && values(mode).some((text) => /^[rbt]*[wax+][bt+]*$/.test(text));
  if (writes) targets(args[0]).forEach((path) => scope.write(path));
  else reads(args[0]);
}

function recordRun({ call, scope, args: [first = '', second = ''], values }: Site): void {
  const words = (list: string): string[] =>
    splitOutside(list, ',', 1).map((word) => (word === 'sys.executable' ? 'python' : (values(word)[0] ?? HOLE)));
  if (first[0] === '[') call.run(words(first), scope.fork());
  else if (second[0] === '[') call.run([values(first)[0] ?? HOLE, ...words(second)], scope.fork());
  else for (const command of values(first)) call.script(command, scope.fork());
}

function record(effect: Effect, site: Site, language: Language): void {
  const { scope, args, values, reads, targets } = site;
  if (effect === 'read' || effect === 'copy') reads(args[0]);
  if (effect === 'read') return;
  if (effect === 'open') return recordOpen(site, language);
  if (effect === 'run') return recordRun(site);
  const paths = (effect === 'copy' || effect === 'chdir' || effect === 'mkdir' ? values : targets)(args[0]);
  const text = effect === 'put' && args.length === 2 && /^#\d+#$/.test(args[1] ?? '') ? values(args[1]) : [];
  for (const path of paths) {
    if (effect === 'chdir') scope.cwd = scope.path(path);
    else if (effect === 'remove') remove(scope, [path]);
    else if (effect === 'mkdir') makeFolder(scope, path);
    else if (effect === 'write' || effect === 'put')
      scope.write(path, { content: text.length === 1 ? text[0] : undefined });
    else {
      const into = (target: string): string =>
        scope.kindOf(target) === 'folder' && scope.kindOf(path) !== 'folder'
          ? joinPath(target, baseName(path))
          : target;
      for (const target of targets(args[1])) (effect === 'move' ? move : copy)(scope, path, into(target));
    }
  }
}

/** The code writes to a path that couldn't be worked out. Any existing path that it names, and doesn't plainly read, may be the one. */
function writeNamedPaths(scope: Scope, { strings }: Source, read: Set<string>): void {
  const names = strings.flatMap(([text = '', ...rest]) =>
    rest.length === 0 && /^[\w./@*-]{3,200}$/.test(text) && /\w/.test(text) && !read.has(text) ? [text] : [],
  );
  for (const path of names.flatMap((name) => expandGlob(scope, name))) {
    const kind = scope.kindOf(path);
    if (kind) scope.write(kind === 'folder' ? joinPath(path, HOLE) : path);
  }
}

/** Records the files that inline code writes and the commands that it starts. A path that it only reads or prints is neither. */
export function recordInlineCode(call: Invocation, text: string, language: Language, argv: string[]): void {
  const source = readSource(text, language);
  // Perl's builtins need no parentheses.
  if (language === 'perl')
    source.code = source.code.replace(/\b(open|unlink|system)\s+([^;(]+?)(?=\s+or\b|;|$)/g, '$1($2)');
  // `import { writeFileSync as write }` and `const { writeFileSync: write }`.
  for (const [, name = '', alias] of source.code.matchAll(/\b(\w+Sync|writeFile)(?: as |: ?)(\w+)/g)) {
    source.code = source.code.replace(new RegExp(`(?<![\\w.])${alias}\\(`, 'g'), `${name}(`);
  }
  const { code } = source;
  const readArguments: (() => string[])[] = [];
  let lostTarget = false;
  const scope = call.scope.fork({ unsure: true });
  const evaluator = new Evaluator(source, scope, argv);
  for (const { 0: whole, 1: name = '', index } of code.matchAll(/(?<!\w|def |function )(\w+)\s*\(/g)) {
    const method = language === 'python' && code[index - 1] === '.' ? lookUp(PATH_METHODS, name) : undefined;
    const owner =
      code[index - 1] === '.' ? (/\w*$/.exec(code.slice(Math.max(0, index - 20), index - 1))?.[0] ?? '') : '';
    const onPath = method && !/^(os|io|codecs|gzip|shutil|tarfile|Image)$/.test(owner);
    const editsInPlace =
      /^(input|FileInput)$/.test(name) && /^[^\n]*inplace\s*=\s*(True|1)/.test(code.slice(index, index + 200));
    const effect = onPath
      ? method
      : editsInPlace
        ? 'write'
        : (lookUp(FUNCTIONS, `${owner}.${name}`) ?? lookUp(FUNCTIONS, name));
    if (!effect) continue;
    const args = [
      ...(onPath ? [expressionBefore(code, index - 1)] : []),
      ...splitOutside(code, ',', index + whole.length),
    ];
    const values = (expression: string | undefined): string[] => evaluator.values(expression, index);
    // Data frames have a `rename` too.
    if (args.length === 0 || (onPath && effect === 'move' && values(args[0]).includes(HOLE))) continue;
    const targets = (expression: string | undefined): string[] => {
      const paths = values(expression);
      lostTarget ||= paths.some((path) => path[0] === HOLE);
      return paths;
    };
    record(
      effect,
      { call, scope, args, values, targets, reads: (expression) => readArguments.push(() => values(expression)) },
      language,
    );
  }
  if (lostTarget) writeNamedPaths(scope, source, new Set(readArguments.flatMap((paths) => paths())));
}
