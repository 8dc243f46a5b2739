import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { statOf } from '../../base/paths.js';
import { projectRootOf } from '../../state/project-root.js';
import { loadPolicy } from '../../engine/policy/load-policy.js';
import { projectSource, userSource } from '../../engine/policy/source.js';
import { builtIns } from '../../hosts/built-ins.js';
import type { Policy } from '../../engine/policy/policy.js';
import { journalPath, sheetPath } from '../../state/locations.js';
import { adapters } from '../../hosts/index.js';
import { Player, type Exchange, type Send } from '../../hosts/play/player.js';
import { throughHook } from '../../hosts/play/through-hook.js';
import type { HostHook } from './registrations.js';

/** The state folders of every policy that may have kept something for the session. */
async function stateFolders(policy: Policy, roots: Set<string>): Promise<string[]> {
  const projects = [...roots].filter((root) => projectRootOf(root) === root).map(projectSource);
  const sources = [...projects, userSource(policy.root) ?? []]
    .flat()
    .filter(({ configFile }) => configFile !== policy.configFile);
  const others = await Promise.all(sources.map((source) => loadPolicy(source, { builtIns, runPlugins: false })));
  return [policy, ...others].map(({ stateDir }) => stateDir);
}

/** Plays as a new agent whose calls are logged as probes, and removes its journal and sheet afterwards. */
export async function asProbe<Result>(
  policy: Policy,
  { host, cwd, env, ...line }: HostHook & { cwd?: string; env?: NodeJS.ProcessEnv },
  play: (player: Player, session: string) => Promise<Result>,
): Promise<Result> {
  const session = `probe-${randomBytes(5).toString('hex')}`;
  const hook = throughHook(adapters[host], line, { ...env, PREFLIGHT_PROBE: '1' });
  const roots = new Set([policy.root]);
  const send: Send = async (moment) => {
    const exchange = await hook(moment);
    for (const root of exchange.trace?.roots ?? []) roots.add(root);
    return exchange;
  };
  try {
    return await play(new Player(send, { root: policy.root, cwd, session }), session);
  } finally {
    const folders = await stateFolders(policy, roots);
    for (const path of folders.flatMap((folder) => [journalPath(folder, session), sheetPath(folder, session)])) {
      if (statOf(path)) rmSync(path);
    }
  }
}

/** Why this exchange proves nothing about the gates, if it doesn't. */
export function whyUnjudged({ trace, denial, notice }: Exchange): string | undefined {
  if (!trace) return notice ?? 'The hook answered without asking any gate.';
  if (trace.roots.length === 0) return 'No policy that is switched on heard the call.';
  return trace.decision.denial && !denial
    ? 'A gate denied the call, but the reply is not one that this host obeys.'
    : undefined;
}
