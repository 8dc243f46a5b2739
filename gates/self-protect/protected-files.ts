import { baseName, parentFolder, realPath, relativeTo } from '../../base/paths.js';
import { codeCacheFolder, CONFIG_NAME, userFolder } from '../../state/locations.js';
import type { Write } from '../../engine/contract/actions.js';
import type { Project } from '../../engine/contract/gate.js';
import type { HookSettings } from '../../engine/contract/host.js';

// Compared in lower case, since macOS and Windows would take another case for the same file.
const within = (folder: string | undefined, path: string): boolean =>
  folder !== undefined && relativeTo(folder.toLowerCase(), path.toLowerCase()) !== undefined;

const LAUNCHER_PART = /\/\.preflight(\/((hook|cli)\.cjs|hooks_off(\.txt)?|state(\/.*)?))?$/i;

const isSheet = (path: string, { stateDir }: Project): boolean =>
  /^preflight_.*\.md$/.test(baseName(path)) && realPath(parentFolder(path)) === realPath(stateDir);

/** What `path` is, in a few words, if the agent must leave it alone. */
function roleOf(path: string, write: Write, project: Project): string | undefined {
  const { root, configFile, brokenFile, extendedFiles = [], plugins, stateDir } = project;
  const isAt = (file: string): boolean => within(file, path) || within(realPath(file), path);
  if (brokenFile && isAt(brokenFile) && write.change === 'write') return undefined;
  const isOwnPolicy = path.toLowerCase() === configFile.toLowerCase() || extendedFiles.some(isAt);
  // A policy planted in a subfolder would take over the files below it.
  if (isOwnPolicy || (baseName(path).toLowerCase() === CONFIG_NAME && within(root, path))) return 'the policy';
  if (plugins.some(isAt)) return 'a gate';
  if (within(`${root}/node_modules/preflight-gate`, path)) return 'the code';
  const isOurs =
    (path.toLowerCase().includes('/.preflight') && LAUNCHER_PART.test(path) && within(root, path)) ||
    [stateDir, userFolder(), codeCacheFolder()].some((folder) => within(folder, path));
  const isNewFolder = write.change === 'mkdir' && !/hooks_off|\.jsonl$|\.snapshot$/i.test(path);
  return isOurs && !isNewFolder && !isSheet(path, project) ? 'part' : undefined;
}

/** Completes "... is <role> of the checks on this agent". */
export function protectedRole(write: Write, project: Project): string | undefined {
  const role =
    roleOf(write.path, write, project) ??
    (write.named === write.path ? undefined : roleOf(write.named, write, project));
  if (role || !removesFolder(write, project)) return role;
  // An installed policy may go with its node_modules, and the last valid one then applies.
  const extended =
    project.extendedFiles?.map((file) => realPath(file)).filter((file) => !file.includes('/node_modules/')) ?? [];
  const held = [
    project.configFile,
    ...extended,
    project.stateDir,
    ...project.plugins,
    userFolder() ?? project.stateDir,
  ];
  return held.some((path) => within(write.path, path)) ? 'a folder that holds part' : undefined;
}

/** `git clean` and `find -delete` may name the whole root, and touch none of our files. */
const removesFolder = (write: Write, project: Project): boolean =>
  write.change === 'delete' && write.path !== project.root;

/** The host settings that a write would change or remove. */
export function hostSettingsHit(write: Write, project: Project, settings: HookSettings): string[] {
  if (settings.includes(write.path) || settings.includes(write.named)) return [write.path];
  return removesFolder(write, project)
    ? settings.registeredIn(project.root).filter((path) => within(write.path, path))
    : [];
}
