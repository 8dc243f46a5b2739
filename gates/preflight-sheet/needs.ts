import { matchesGlobs } from '../../base/globs.js';
import type { Write } from '../../engine/contract/actions.js';
import type { GateContext } from '../../engine/contract/gate.js';
import type { SheetOptions } from './options.js';

/** A guarded file that is about to be written, relative to the root. */
export interface Target {
  file: string;
  /** It is only deleted, moved or formatted, so nothing in it is reused and no interface is designed. */
  addsNothing?: boolean;
}

export interface TargetGroup {
  options: SheetOptions;
  targets: Target[];
}

/** The lines that a write needs, beside the CARD line. */
export interface Needs {
  /** The files that need a DRY line. */
  dryFiles: string[];
  dry: boolean;
  ui: boolean;
  /** The first interface file. */
  uiFile: string | undefined;
}

function addsNothing({ change, formatter, source, edits, patched }: Write, all: Write[]): boolean {
  const isMoved = all.some((each) => each.change === 'delete' && (each.path === source || each.named === source));
  return change !== 'write' || formatter === true || (isMoved && !edits?.length && !patched);
}

export const targetsOf = (writes: Write[], all: Write[]): Target[] =>
  writes.flatMap((write) =>
    write.guarded && write.file ? { file: write.file, addsNothing: addsNothing(write, all) || undefined } : [],
  );

/** Overrides may put the files of one call under different options. */
export function groupsOf({ optionsFor }: GateContext<SheetOptions>, targets: Target[]): TargetGroup[] {
  const groups = new Map<string, TargetGroup>();
  for (const target of targets) {
    const options = optionsFor(target.file);
    const key = JSON.stringify(options);
    if (options && !groups.get(key)?.targets.push(target)) groups.set(key, { options, targets: [target] });
  }
  return [...groups.values()];
}

/** With no targets: the lines that every write needs. */
export function needsOf({ dry, ui }: SheetOptions, targets: Target[]): Needs {
  const filesOf = (test: (target: Target) => boolean): string[] => targets.filter(test).map(({ file }) => file);
  const dryFiles = filesOf(({ file, addsNothing }) => !dry.paths || (!addsNothing && matchesGlobs(dry.paths, file)));
  const [uiFile] = filesOf(({ file, addsNothing }) => (ui.always || !addsNothing) && matchesGlobs(ui.paths, file));
  return { dryFiles, dry: !dry.paths || dryFiles.length > 0, ui: ui.always || uiFile !== undefined, uiFile };
}

/** Under these options, a sheet with true lines may open some files and not others. */
export const dependsOnFile = ({ cardPaths, dry, ui }: SheetOptions): boolean =>
  cardPaths || !ui.always || dry.paths !== undefined;
