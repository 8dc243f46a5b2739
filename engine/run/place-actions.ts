import { matchesGlobs, mayMatchUnder } from '../../base/globs.js';
import { baseName, joinPath, parentFolder, realPath, relativeTo, resolvePath, statOf } from '../../base/paths.js';
import type { Action, PlacedAction, ReadAction, WriteAction } from '../contract/actions.js';
import type { Policy } from '../policy/policy.js';

type FileAction = ReadAction | WriteAction;

export const isFileAction = <Kind extends Action>(action: Kind): action is Kind & FileAction =>
  action.kind === 'read' || action.kind === 'write';

function landingPlace(action: FileAction, path: string): string {
  // Deleting a link removes the link, not what it points to.
  const isLinkItself = action.kind === 'write' && action.change === 'delete' && !/\/\.{0,2}$/.test(path);
  return isLinkItself ? joinPath(realPath(parentFolder(path)), baseName(path)) : realPath(path);
}

/** Follows links, and leaves `file` and `guarded` to `placeAction`. After a link, `..` means one thing to the system and another to tools that fold it first, so both count. */
export function resolveAction(action: Action): PlacedAction[] {
  if (!isFileAction(action)) return [action];
  const named = resolvePath('/', action.path);
  const spellings = action.kind === 'write' && action.path.includes('/..') ? [named, action.path] : [named];
  const places = new Set(spellings.map((path) => landingPlace(action, path)));
  return [...places].map((path) => ({ ...action, path, named, file: undefined, guarded: false }));
}

function isGuarded(policy: Policy, action: FileAction, path: string, file: string | undefined): boolean {
  if (
    file === undefined ||
    file.split('/').some((name) => name === 'node_modules' || name === '.git') ||
    relativeTo(policy.stateDir, path)
  )
    return false;
  if (action.kind === 'write' && action.recursive && statOf(action.path)?.isDirectory()) {
    return matchesGlobs(policy.paths, file) || mayMatchUnder(policy.paths, file);
  }
  return matchesGlobs(policy.paths, file) && !policy.hubs.includes(file);
}

/** Git's ignore rules aren't consulted here: that takes a process, so the runner does it only before objecting. */
export function placeAction(policy: Policy, action: PlacedAction): PlacedAction {
  if (action.kind !== 'read' && action.kind !== 'write') return action;
  const file = relativeTo(policy.root, action.path);
  if (isGuarded(policy, action, action.path, file)) return { ...action, file, guarded: true };
  // A link inside the guarded paths is guarded too, wherever it leads.
  const namedFile = relativeTo(policy.root, action.named);
  const guarded =
    namedFile !== file && !policy.hubs.includes(file ?? '') && isGuarded(policy, action, action.named, namedFile);
  return { ...action, file: guarded ? namedFile : (file ?? namedFile), guarded };
}
