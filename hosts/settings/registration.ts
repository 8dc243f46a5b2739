import { HOST_FILES, type HostName } from './host-files.js';
import { homeFolder, joinPath } from '../../base/paths.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import type { Registration } from '../adapter.js';
import { adapters } from '../index.js';

const HOME_VARIABLES: Partial<Record<HostName, string>> = {
  claude: 'CLAUDE_CONFIG_DIR',
  codex: 'CODEX_HOME',
  copilot: 'COPILOT_HOME',
};

export const launcherPath = (source: PolicySource): string => `${source.folder}/hook.cjs`;

/** The file in which `host` keeps the hooks for this policy. */
export function hostFile(host: HostName, source: PolicySource): string {
  if (source.scope === 'project') return joinPath(source.root, HOST_FILES[host].project);
  const moved = process.env[HOME_VARIABLES[host] ?? ''];
  return moved
    ? joinPath(moved, HOST_FILES[host].user.replace(/^[^/]+\//, ''))
    : joinPath(homeFolder(), HOST_FILES[host].user);
}

/** A personal registration is never committed, so it can name its launcher outright. */
function hookCommand(host: HostName, source: PolicySource): string {
  if (source.scope === 'project') return adapters[host].projectCommand;
  const path = launcherPath(source);
  return `node "${process.platform === 'win32' ? path : path.replace(/["$`\\]/g, '\\$&')}" ${host}`;
}

export const registrationFor = (host: HostName, source: PolicySource): Registration =>
  adapters[host].register(hookCommand(host, source));
