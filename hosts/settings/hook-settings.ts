import { homeFolder, parentFolder } from '../../base/paths.js';
import type { HookSettings } from '../../engine/contract/host.js';
import type { HostFiles } from '../adapter.js';
import { adapters } from '../index.js';

const allFiles = (): HostFiles[] => Object.values(adapters).map(({ files }) => files);

const isOneOf = ({ project, user, local = [], wholeFolder }: HostFiles, path: string): boolean =>
  [project, user, ...local].some((file) =>
    wholeFolder ? parentFolder(path).endsWith(parentFolder(`/${file}`)) : path.endsWith(`/${file}`),
  );

export const hookSettings: HookSettings = {
  // In lower case, since macOS and Windows would take another case for the same file.
  includes: (path) => /\.json$/i.test(path) && allFiles().some((files) => isOneOf(files, path.toLowerCase())),
  registeredIn: (root) => allFiles().flatMap(({ project, user }) => [`${root}/${project}`, `${homeFolder()}/${user}`]),
  harm: async (path, text) => (await import('./harm.lazy.js')).harmToOurHooks(path, text),
};
