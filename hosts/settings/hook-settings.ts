import { baseName, parentFolder, realPath, statOf } from '../../base/paths.js';
import type { RunAction } from '../../engine/contract/actions.js';
import type { HookSettings } from '../../engine/contract/host.js';
import type { HostFiles } from '../adapter.js';
import { adapters, isHostName } from '../index.js';
import { personalPath } from './registration.js';

const allFiles = (): HostFiles[] => Object.values(adapters).map(({ files }) => files);

function isOneOf(files: HostFiles, path: string): boolean {
  const { project, user, local = [], personal = [], wholeFolder, homeVariable = '' } = files;
  const endings = (names: string[]): string[] => names.map((name) => `/${name}`);
  const moved = (names: string[]): string[] =>
    process.env[homeVariable] ? names.map((name) => realPath(personalPath(files, name)).toLowerCase()) : [];
  const hookFiles = [...endings([project, user]), ...moved([user])];
  if (wholeFolder && hookFiles.some((file) => parentFolder(path).endsWith(parentFolder(file)))) return true;
  return [...hookFiles, ...endings([...local, ...personal]), ...moved(personal)].some((file) => path.endsWith(file));
}

/** The host's bridge, given the file of hooks that it runs. */
const bridgeBeside = ({ bridge }: HostFiles, hookFile: string): string[] =>
  bridge ? [`${parentFolder(hookFile)}/${bridge.file}`] : [];

const isBridge = (path: string): boolean =>
  allFiles().some((files) =>
    [`/${files.project}`, personalPath(files, files.user)]
      .flatMap((hookFile) => bridgeBeside(files, hookFile))
      .some((file) => path.toLowerCase().endsWith(file.toLowerCase())),
  );

async function harm(path: string, text: string | undefined, command?: string): Promise<string | undefined> {
  if (isBridge(path)) return statOf(path) && "it is the plugin that runs preflight's hooks";
  return (await import('./harm.lazy.js')).harmToOurHooks(path, text, command);
}

function turnsOff({ program, args }: RunAction): boolean {
  const switches = isHostName(program) ? (adapters[program].switches ?? []) : [];
  return switches.some(({ thrownBy }) => thrownBy?.test(args.join(' ')));
}

export const hookSettings: HookSettings = {
  // In lower case, since macOS and Windows would take another case for the same file.
  includes: (path) =>
    ['.json', '.toml'].includes(path.slice(-5).toLowerCase())
      ? allFiles().some((files) => isOneOf(files, path.toLowerCase()))
      : baseName(path).toLowerCase().includes('preflight') && isBridge(path),
  registeredIn: (root) =>
    allFiles().flatMap((files) =>
      [`${root}/${files.project}`, personalPath(files, files.user)].flatMap((file) => [
        file,
        ...bridgeBeside(files, file),
      ]),
    ),
  harm,
  turnsOff,
};
