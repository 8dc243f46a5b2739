import { globbySync } from 'globby';
import { isRecord, parseJsonc } from '../base/jsonc.js';
import { parseFrontmatter } from '../base/markdown/frontmatter.lazy.js';
import { parentFolder } from '../base/paths.js';
import { MIB, readText } from '../base/text.js';

export interface Workspace {
  /** Absolute. */
  folder: string;
  /** Its package.json. */
  manifest: Record<string, unknown>;
}

export function manifestOf(folder: string): Workspace['manifest'] {
  const manifest = parseJsonc(readText(`${folder}/package.json`, MIB).text ?? '');
  return 'value' in manifest && isRecord(manifest.value) ? manifest.value : {};
}

/** From package.json (npm, yarn) and pnpm-workspace.yaml. */
export function workspaceGlobs(root: string): string[] {
  const declared = manifestOf(root).workspaces;
  const yaml = readText(`${root}/pnpm-workspace.yaml`, MIB).text?.replace(/^---\s*$/m, '') ?? '';
  const pnpm = parseFrontmatter(`---\n${yaml}\n---\n`, 'pnpm-workspace.yaml').fields.packages;
  const globs = [isRecord(declared) ? declared.packages : declared, pnpm]
    .flat()
    .filter((glob) => typeof glob === 'string');
  return globs
    .map((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''))
    .filter((glob) => glob !== '.' && glob !== '');
}

/** Relative to the root. */
export function workspaceFolders(root: string, globs: string[]): string[] {
  const manifests = globs.map((glob) => (glob.startsWith('!') ? glob : `${glob}/package.json`));
  if (globs.every((glob) => glob.startsWith('!'))) return [];
  return globbySync(manifests, { cwd: root, ignore: ['**/node_modules/**'], suppressErrors: true })
    .map(parentFolder)
    .sort();
}

/** The project's own packages, the root's included, by name. */
export function workspacesByName(root: string): Map<string, Workspace> {
  const folders = [root, ...workspaceFolders(root, workspaceGlobs(root)).map((folder) => `${root}/${folder}`)];
  const workspaces = folders.map((folder) => ({ folder, manifest: manifestOf(folder) }));
  return new Map(
    workspaces.flatMap((each) => (typeof each.manifest.name === 'string' ? [[each.manifest.name, each]] : [])),
  );
}
