import { lstatSync, readdirSync } from 'node:fs';
import { ancestors, baseName, parentFolder, resolvePath, statOf } from '../base/paths.js';
import type { Workspace } from '../catalog/workspaces.lazy.js';
import type { Action, RunAction, UnknownCause, WriteAction } from '../engine/contract/actions.js';
import { ExpansionError, withinSize } from './limits.js';
import { isKnown, showValue } from './values.js';

export type Result = Pick<WriteAction, 'content' | 'patched' | 'only' | 'edits' | 'source'>;

/** How a command line is looked at. */
export interface Survey {
  /** Globs, searches and long loops stay unexpanded, so a hole stands for their files. */
  inOutline?: boolean;
  /** The packages of the workspace around a folder. */
  packagesAround?(folder: string): Workspace[];
}

export const keyOf = (path: string): string => resolvePath('/', path);

const runOf = (program: string, args: string[]): RunAction => ({
  kind: 'run',
  program,
  args: args.map((arg) => (isKnown(arg) ? arg : null)),
});

/** What the file holds after `earlier` and then `later`. */
function combine(earlier: WriteAction, { content, edits, source }: Result): Result {
  if (!edits || source) return { content, edits, source };
  const before = earlier.change === 'delete' ? '' : earlier.content;
  if (before === undefined)
    return earlier.edits || earlier.source
      ? { source: earlier.source, edits: [...(earlier.edits ?? []), ...edits] }
      : {};
  return edits.every((edit) => edit.search === '')
    ? { content: withinSize(before + edits.map((edit) => edit.replacement).join('')), patched: earlier.patched }
    : {};
}

/** What the command line has done so far, and the files as its later commands will find them. */
export class Effects {
  readonly #actions = new Map<string, Action>();
  /** The one write that stands for each path, so that gates judge the final text. */
  readonly #writes = new Map<string, WriteAction>();
  /** Names that the line has put in each folder. */
  readonly #created = new Map<string, Set<string>>();
  readonly #links = new Map<string, string>();
  /** Paths whose last write may not happen. */
  readonly #doubtful = new Set<string>();
  /** Folders that the line removes or fills, after which the disk no longer tells what is in them. */
  readonly #replaced = new Set<string>();
  #steps = 0;
  writeCount = 0;
  /** Files may exist that neither the disk nor this record shows. */
  incomplete = false;

  /** Some command runs in packages that it picks by name. */
  needsPackages = false;

  constructor(
    private readonly maxSteps: number,
    readonly survey: Survey = {},
  ) {}

  get actions(): Action[] {
    return [...this.#actions.values()];
  }

  step(count: number = 1): void {
    this.#steps += count;
    if (this.#steps > this.maxSteps)
      throw new ExpansionError(`the command expands to more than ${this.maxSteps} steps`);
  }

  add(action: Exclude<Action, WriteAction>): void {
    this.#actions.set(JSON.stringify(action), action);
  }

  run(program: string, args: string[]): void {
    this.add(runOf(program, args));
  }

  /** The command that was just recorded has printed or written a file. */
  markCarrier(program: string, args: string[]): void {
    const key = JSON.stringify(runOf(program, args));
    if (this.#actions.has(key)) this.#actions.set(key, { ...runOf(program, args), carrier: true });
  }

  unknown(cause: UnknownCause, detail: string): void {
    this.incomplete = true;
    this.add({ kind: 'unknown', cause, detail: showValue(detail) });
  }

  /** An `unsure` write may not happen, so after an earlier one the file could hold either text. */
  write(action: WriteAction, unsure: boolean): void {
    this.writeCount++;
    const key = keyOf(action.path);
    const earlier = this.#writes.get(key);
    const buildsOnDoubt = this.#doubtful.has(key) && action.edits && !action.source;
    if (unsure) this.#doubtful.add(key);
    else if (!action.formatter) this.#doubtful.delete(key);
    if (action.change === 'delete') this.#links.delete(key);
    else this.#create(key);
    if (action.recursive && !action.formatter) this.#replaced.add(key);
    if (action.recursive && action.change === 'write') this.incomplete = true;
    if (earlier?.change === 'write' && (action.formatter || (unsure && action.change === 'delete'))) return;
    const { content, patched, only, edits, source, ...rest } = action;
    const result = !earlier
      ? { content, patched, only, edits, source }
      : unsure || buildsOnDoubt
        ? {}
        : combine(earlier, action);
    const write = { ...rest, ...Object.fromEntries(Object.entries(result).filter(([, value]) => value !== undefined)) };
    this.#writes.set(key, write);
    // Removing a link afterwards doesn't undo a write through it.
    const isApart =
      action.recursive || (earlier && action.change === 'delete' && statOf(key, lstatSync)?.isSymbolicLink());
    this.#actions.set(`${isApart ? action.change : 'file'} ${key}`, write);
  }

  #create(key: string): void {
    const folder = parentFolder(key);
    if (folder === key) return;
    if (!this.#created.has(folder)) this.#create(folder);
    this.#created.set(folder, (this.#created.get(folder) ?? new Set<string>()).add(baseName(key)));
  }

  #doubtIfReplaced(path: string): void {
    const folder = this.#replaced.size > 0 && ancestors(keyOf(path)).find((above) => this.#replaced.has(above));
    if (folder) this.unknown('value', `${baseName(folder)}/*`);
  }

  link(path: string, target: string): void {
    this.#links.set(keyOf(path), target);
  }

  /** Follows a link that this line made; the engine follows those on disk. */
  throughLinks(path: string): string {
    for (const [link, target] of this.#links)
      if (`${keyOf(path)}/`.startsWith(`${link}/`)) return target + keyOf(path).slice(link.length);
    return path;
  }

  written(path: string): WriteAction | undefined {
    return this.#writes.size > 0 ? this.#writes.get(keyOf(path)) : undefined;
  }

  /** What a copy of `path` made now would hold. */
  copyOf(path: string): Result {
    const earlier = this.written(path);
    if (!earlier) return { source: path };
    if (this.#doubtful.has(keyOf(path))) return {};
    const { content, edits, source } = earlier;
    if (!edits || source) return { content, edits, source };
    return statOf(path) ? { edits, source: path } : combine({ ...earlier, content: '' }, { edits });
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    const earlier = this.written(path);
    const changesKind = earlier && (earlier.change !== 'write' || earlier.recursive);
    if (changesKind && this.#doubtful.has(keyOf(path))) this.unknown('value', baseName(path));
    if (earlier?.change === 'delete') return undefined;
    if (earlier) return earlier.recursive || earlier.change === 'mkdir' ? 'folder' : 'file';
    this.#doubtIfReplaced(parentFolder(path));
    const stats = statOf(path);
    if (stats) return stats.isDirectory() ? 'folder' : 'file';
    return this.#created.has(keyOf(path)) ? 'folder' : undefined;
  }

  /** The names in a folder, sorted. */
  list(folder: string): string[] {
    this.#doubtIfReplaced(folder);
    const names = new Set(this.#created.get(keyOf(folder)));
    try {
      for (const name of readdirSync(folder)) names.add(name);
    } catch {
      // To the shell, a folder that can't be listed is empty.
    }
    return [...names].sort();
  }
}
