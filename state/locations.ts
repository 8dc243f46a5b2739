export const CONFIG_NAME = 'preflight.config.json';
export const DEFAULT_STATE_DIR = '.preflight/state';

function xdgFolder(variable: string, fallback: string): string | undefined {
  const home = process.platform === 'win32' ? process.env.USERPROFILE : process.env.HOME;
  const base = process.env[variable] || (home && `${home}/${fallback}`);
  return base ? base.replaceAll('\\', '/') : undefined;
}

/** Holds the personal policy, its launcher and its state. */
export function userFolder(): string | undefined {
  const base = xdgFolder('XDG_CONFIG_HOME', '.config');
  return base && `${base}/preflight`;
}

/** Holds compiled code, which must not be where a repository could supply it. */
export function codeCacheFolder(): string | undefined {
  const base = xdgFolder('XDG_CACHE_HOME', '.cache');
  return base && `${base}/preflight-gate`;
}

export const journalPath = (stateDir: string, agentId: string): string => `${stateDir}/sessions/${agentId}.jsonl`;
export const sheetPath = (stateDir: string, agentId: string): string => `${stateDir}/preflight_${agentId}.md`;
