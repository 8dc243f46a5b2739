import { existsSync } from 'node:fs';
import { globbySync } from 'globby';
import { compileGlobs } from '../../../base/compile-globs.js';
import { adapters, HOST_NAMES, type HostName } from '../../../hosts/index.js';
import { hubCards } from '../../../catalog/cards/hub-cards.js';
import { FreshLoader, mainRuleFile } from '../../../catalog/rules/all-rules.js';
import { workspaceFolders, workspaceGlobs } from '../../../catalog/workspaces.lazy.js';
import { statOf } from '../../../base/paths.js';
import type { PolicySource } from '../../../engine/policy/policy.js';
import { DEFAULT_HUB } from '../../../gates/preflight-sheet/options.js';
import { projectFiles, someFunction } from '../../project/project-files.js';

const SOURCE_FOLDERS = [
  'src',
  'packages',
  'scripts',
  'apps',
  'app',
  'lib',
  'libs',
  'components',
  'pages',
  'server',
  'services',
  'cmd',
  'internal',
  'pkg',
  'crates',
];
const HUB_NAME = /(^|[/_. -])hub([_. -][^/]*)?\.md$/i;

/** What `init` finds in a repository. Paths are relative to its root. */
export interface Survey {
  /** The main one, if any. The gate finds the others by itself. */
  ruleFiles: string[];
  hub: string | undefined;
  /** Workspaces that have a hub of their own. */
  packageHubs: { folder: string; hub: string }[];
  paths: string[];
  /** Without one, no DRY line could be true. */
  hasFunctions: boolean;
}

export const hostsInUse = (folder: string): HostName[] =>
  HOST_NAMES.filter((host) => adapters[host].signs.some((sign) => existsSync(`${folder}/${sign}`)));

function guardedPaths(root: string, workspaces: string[]): string[] {
  const whole = (glob: string): string => `${glob.replace(/(\/\*{1,2})+$/, '')}/**`;
  const usual = SOURCE_FOLDERS.filter((folder) => statOf(`${root}/${folder}`)?.isDirectory());
  // A folder that is left out of the workspaces still holds code, so `!` entries aren't carried over.
  const found = [...usual, ...workspaces.filter((glob) => !glob.startsWith('!'))];
  return [...new Set(['src', ...(found.length > 0 ? found : ['packages', 'scripts'])].map(whole))];
}

function hasCards(path: string): boolean {
  const hub = hubCards(path);
  return 'cards' in hub && hub.cards.length > 0;
}

function findHub(root: string, folder: string): string | undefined {
  const prefix = folder ? `${folder}/` : '';
  const candidates = globbySync(['*.md', 'docs/*.md', 'doc/*.md'], { cwd: `${root}/${folder}` })
    .filter((file) => HUB_NAME.test(file))
    .sort();
  return [DEFAULT_HUB, ...candidates].map((file) => prefix + file).find((file) => hasCards(`${root}/${file}`));
}

export async function survey({ root, folder }: PolicySource): Promise<Survey> {
  const globs = workspaceGlobs(root);
  const workspaces = workspaceFolders(root, globs);
  const paths = guardedPaths(root, globs);
  const files = await projectFiles({ root, folder, stateDir: `${folder}/state`, paths: compileGlobs(paths), hubs: [] });
  const mainRule = await mainRuleFile(new FreshLoader({ root, stateDir: `${folder}/state` }), files.all);
  return {
    ruleFiles: mainRule ? [mainRule] : [],
    hub: findHub(root, ''),
    packageHubs: workspaces.flatMap((workspace) =>
      [findHub(root, workspace) ?? []].flat().map((hub) => ({ folder: workspace, hub })),
    ),
    paths,
    hasFunctions: (await someFunction({ root }, files)) !== undefined,
  };
}
