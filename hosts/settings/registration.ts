import { homeFolder, joinPath } from '../../base/paths.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import type { Registration } from '../adapter.js';
import { adapters, type HostName } from '../index.js';

export const launcherPath = (source: PolicySource): string => `${source.folder}/hook.cjs`;

/** The file in which `host` keeps the hooks for this policy. */
export function hostFile(host: HostName, source: PolicySource): string {
  const { project, user, homeVariable = '' } = adapters[host].files;
  if (source.scope === 'project') return joinPath(source.root, project);
  const moved = process.env[homeVariable];
  return moved ? joinPath(moved, user.replace(/^[^/]+\//, '')) : joinPath(homeFolder(), user);
}

/** A personal registration is never committed, so it can name its launcher outright. */
function hookCommand(host: HostName, source: PolicySource): string {
  if (source.scope === 'project') return adapters[host].projectCommand;
  const path = launcherPath(source);
  return `node "${process.platform === 'win32' ? path : path.replace(/["$`\\]/g, '\\$&')}" ${host}`;
}

export const registrationFor = (host: HostName, source: PolicySource): Registration =>
  adapters[host].register(hookCommand(host, source));
