import { homeFolder, joinPath, parentFolder, portablePath } from '../../base/paths.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import type { HostFiles, Registration } from '../adapter.js';
import { adapters, type HostName } from '../index.js';
import { hookLine } from './hook-line.js';
import { CLI_FILE } from '../../state/own-command.js';

export const launcherPath = (source: PolicySource): string => `${source.folder}/hook.cjs`;

/** Where one of a host's files in the home folder is, which a variable may change. */
export function personalPath({ homeVariable = '' }: HostFiles, file: string): string {
  const moved = process.env[homeVariable];
  return moved ? joinPath(portablePath(moved), file.replace(/^[^/]+\//, '')) : joinPath(homeFolder(), file);
}

/** The file in which `host` keeps the hooks for this policy. */
export function hostFile(host: HostName, source: PolicySource): string {
  const { files } = adapters[host];
  return source.scope === 'project' ? joinPath(source.root, files.project) : personalPath(files, files.user);
}

/** The host's files whose settings bear on this policy's hooks, the strongest first. */
export function settingsFiles(host: HostName, { scope, root }: PolicySource): string[] {
  const { files } = adapters[host];
  const { local = [], project, personal = [], user } = files;
  const inProject = scope === 'project' ? [...local, project].map((file) => joinPath(root, file)) : [];
  return [...new Set([...inProject, ...[...personal, user].map((file) => personalPath(files, file))])];
}

/** A program that `init` copies out of the package. */
export interface CopiedProgram {
  path: string;
  role: string;
  /** Its place in the package. */
  shipped: string;
  /** The hooks work without it. */
  optional?: boolean;
}

/** The launcher, the command line, and the bridge of each of these hosts that needs one. */
export const copiedPrograms = (source: PolicySource, hosts: HostName[]): CopiedProgram[] => [
  { path: launcherPath(source), role: 'the launcher', shipped: 'dist/launcher.cjs' },
  { path: `${source.folder}/${CLI_FILE}`, role: 'the command line', shipped: 'dist/cli-launcher.cjs', optional: true },
  ...hosts.flatMap((host) => {
    const { bridge } = adapters[host].files;
    if (!bridge) return [];
    const path = joinPath(parentFolder(hostFile(host, source)), bridge.file);
    return { path, role: `the plugin for ${host}`, shipped: bridge.shipped };
  }),
];

export function registrationFor(host: HostName, source: PolicySource): Registration {
  const personal = source.scope === 'user' ? launcherPath(source) : undefined;
  const forEvent = (event?: string): Registration => adapters[host].register(hookLine(host, event, personal));
  const { hooks, ...otherKeys } = forEvent();
  const entries = Object.keys(hooks).map((event) => [event, forEvent(event).hooks[event] ?? []] as const);
  return { ...otherKeys, hooks: Object.fromEntries(entries) };
}
