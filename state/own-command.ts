import { existsSync } from 'node:fs';
import { portablePath, relativeTo } from '../base/paths.js';
import { shellWord } from '../base/shell-word.js';

/** Beside the launcher. It starts the command line from the same package as the hook. */
export const CLI_FILE = 'cli.cjs';

/**
 * How to start our command line, for a message. `npx preflight` would fail in a worktree without node_modules, or fetch a
 * stranger's package of that name. A project without the file gets the package that is running.
 */
export function ownCommand({ root, show }: { root: string; show?(path: string): string }): string {
  const inProject = `${root}/.preflight/${CLI_FILE}`;
  const path = [inProject, `${portablePath(__dirname)}/preflight.cjs`].find(existsSync) ?? inProject;
  return `node ${shellWord(show?.(path) ?? relativeTo(root, path) ?? path)}`;
}
