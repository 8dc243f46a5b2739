import { baseName, joinPath, statOf } from '../../base/paths.js';
import { listed } from './tables.js';
import { patternTest, walkTree } from '../globs.js';
import { inFolder, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { doubted } from '../streams.js';
import { HOLE, isKnown, OPAQUE, type Outcome, type Stream } from '../values.js';
import { fd } from './fd.js';
import { remove } from './files.js';

/** Undefined: it depends on something that isn't looked at, such as a file's age. */
type Truth = boolean | undefined;
type Test = (path: string) => Truth;

interface FindAction {
  name: string;
  words: string[];
  paths: string[];
}

const VALUED =
  /^-([acm](time|min)|[ac]?newer\w*|size|perm|user|group|[ug]id|links|inum|i?regex|regextype|i?lname|xtype|samefile|printf|(max|min)depth)$/;

/** A find expression. Testing a path adds it to the actions that it may reach. */
class Expression {
  readonly actions: FindAction[] = [];
  readonly pruned: string[] = [];
  readonly test: Test;

  constructor(
    readonly scope: Scope,
    readonly words: string[],
  ) {
    this.test = this.#alternatives();
  }

  #alternatives(): Test {
    const branches: Test[][] = [[]];
    for (let word; (word = this.words.shift()) !== undefined && word !== ')';) {
      if (listed('-o -or ,', word)) branches.push([]);
      else branches.at(-1)?.push(this.#term(word));
    }
    return (path) => firstOf(true, branches, (terms) => firstOf(false, terms, (term) => term(path)));
  }

  #term(word: string): Test {
    if (word === '(') return this.scope.nested(() => this.#alternatives());
    if (listed('! -not', word)) {
      const test = this.#term(this.words.shift() ?? '');
      return (path) => negate(test(path));
    }
    if (listed('-exec -execdir -ok -okdir -delete -print -print0', word)) {
      const end = /^-(exec|ok)/.test(word)
        ? this.words.findIndex((next, at) => next === ';' || (next === '+' && this.words[at - 1] === '{}'))
        : undefined;
      const action: FindAction = {
        name: word,
        words:
          end === undefined
            ? []
            : this.words.splice(0, end < 0 ? Infinity : end + 1).slice(0, end < 0 ? undefined : -1),
        paths: [],
      };
      this.actions.push(action);
      return (path) => (action.paths.push(path), end === undefined || undefined);
    }
    if (word === '-prune') return (path) => this.pruned.push(`${path}/`) > 0;
    if (word === '-empty') return (path) => isEmpty(this.scope, path);
    if (listed('-a -and -depth -xdev -true', word)) return () => true;
    const value =
      VALUED.test(word) || listed('-name -iname -path -ipath -wholename -type -fprint', word)
        ? (this.words.shift() ?? '')
        : HOLE;
    if (word === '-fprint') this.scope.write(value);
    if (word.endsWith('depth')) return () => true;
    if (word === '-type' && listed('f d', value))
      return (path) => this.scope.kindOf(path) === (value === 'f' ? 'file' : 'folder');
    if (!/^-i?(name|path|wholename)$/.test(word) || !isKnown(value)) return () => undefined;
    const matches = patternTest(value, word[1] === 'i' ? 'i' : '');
    return (path) => matches(/^-i?name/.test(word) ? baseName(path) : path);
  }
}

function isEmpty(scope: Scope, word: string): Truth {
  const path = scope.path(word);
  if (scope.effects.written(path)) return undefined;
  return scope.kindOf(word) === 'folder' ? scope.effects.list(path).length === 0 : statOf(path)?.size === 0;
}

const negate = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

/** Stops at the first item that gives `decisive`, as `-o` does for true and `-a` for false. */
function firstOf<Item>(decisive: boolean, items: Item[], test: (item: Item) => Truth): Truth {
  let result: Truth = !decisive;
  for (const item of items) {
    const truth = test(item);
    if (truth === decisive) return decisive;
    if (truth === undefined) result = undefined;
  }
  return result;
}

/** Tests each path under `starts`, and returns those that may match. */
function search(expression: Expression, starts: string[], args: string[]): string[] {
  const { scope, actions, pruned } = expression;
  const valueOf = (name: string): string | undefined =>
    args.includes(name) ? args[args.indexOf(name) + 1] : undefined;
  return starts.flatMap((start) => {
    const known = isKnown(scope.path(start));
    const tree = known
      ? walkTree(scope, start, undefined, Number(valueOf('-maxdepth') ?? Infinity))
      : { paths: [], complete: false };
    const filtered = args.some((arg) => /^-(i?name|i?path|i?regex|empty|[acm](time|min)|newer|size)$/.test(arg));
    const walked = known && !Number(valueOf('-mindepth')) ? [start, ...tree.paths] : tree.paths;
    const candidates = tree.complete || filtered ? walked : [];
    const found = candidates.filter(
      (path) => !pruned.some((folder) => path.startsWith(folder)) && expression.test(path) !== false,
    );
    if (tree.complete) return found;
    // In a tree too large to walk, the name pattern stands for the files not reached. With no filter, the folder stands for all.
    const rest = filtered || !known ? joinPath(start, `${HOLE}/${valueOf('-name') ?? HOLE}`) : start;
    for (const action of actions) action.paths.push(rest);
    return [...found, rest];
  });
}

function runAction(call: Invocation, { name, words, paths }: FindAction): Stream {
  const { scope } = call;
  if (name === '-delete') remove(scope, paths);
  if (words.length === 0) return name === '-delete' ? [] : [() => paths];
  // With no match today, the command is still judged.
  return (paths.length > 0 ? paths : [HOLE]).flatMap((path) => {
    const beside = name.endsWith('dir');
    const command = words.map((word) => word.replaceAll('{}', () => (beside ? `./${baseName(path)}` : path)));
    return doubted(
      call.run(command, inFolder(scope, beside ? path.slice(0, -baseName(path).length) : undefined), OPAQUE).output,
    );
  });
}

function find(call: Invocation): Outcome {
  const args = call.args.filter((arg, at) => at > 0 || !listed('-H -L -P -E', arg));
  const count = args.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = count === 0 || args.length === 0 ? ['.'] : args.slice(0, count < 0 ? undefined : count);
  const expression = new Expression(call.scope, count < 0 ? [] : args.slice(count));
  const { actions } = expression;
  if (actions.every(({ name }) => name.startsWith('-print'))) {
    let names: string[] | undefined;
    const list = (): string[] => {
      const found = search(expression, starts, args);
      return actions.length > 0 ? actions.flatMap(({ paths }) => paths) : found;
    };
    return { output: [() => (names ??= list())] };
  }
  search(expression, starts, args);
  return { output: actions.flatMap((action) => runAction(call, action)) };
}

export const FINDERS: Programs = { find, 'fd fdfind': fd };
