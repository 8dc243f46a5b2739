import { existsSync } from 'node:fs';
import { parentFolder, portablePath } from '../base/paths.js';
import type { Decision } from '../engine/contract/decision.js';
import type { PolicySource } from '../engine/policy/policy.js';
import { projectSource, userPlace, userSource } from '../engine/policy/source.js';
import { activeSwitch } from '../state/off-switch.js';
import { projectRootOf } from '../state/project-root.js';
import type { Adapter, HostCall } from './adapter.js';
import type { Invocation } from './entry/invocation.js';
import { logSwitchedOff } from './entry/switched-off.js';

export const missingPolicyText = ({ configFile, scope }: PolicySource): string =>
  `${configFile} is missing, so none of its gates is checking any agent. Bring the file back, or take the hooks out with \`preflight disable${scope === 'user' ? ' --user' : ''}\`.`;

/** The policy that the launcher was set up with, if it is gone. */
function lostPolicy({ via, root }: Invocation): PolicySource | undefined {
  if (via === 'user') return userSource('/') ? undefined : userPlace('/');
  const source = root === undefined ? undefined : projectSource(portablePath(root));
  if (!source || existsSync(source.configFile)) return undefined;
  // A launcher in a package may live on the repository's policy, and never have had its own.
  const borrows = projectRootOf(parentFolder(source.root)) && !existsSync(`${source.folder}/state/policy.snapshot`);
  return borrows ? undefined : source;
}

/** A launcher without its policy lets calls through, but says so and logs each one. */
export function noteMissingPolicy(decision: Decision, call: HostCall, host: Adapter, invocation: Invocation): Decision {
  const lost = call.phase === 'before' || call.phase === 'start' ? lostPolicy(invocation) : undefined;
  if (!lost || activeSwitch(lost.folder)) return decision;
  logSwitchedOff(`${lost.folder}/state`, host.name, invocation.input.payload ?? {}, 'policy-missing');
  const text = missingPolicyText(lost);
  // These hosts show the person nothing beside a passing call, so the agent carries the news.
  const news = host.adviceComesLate && call.phase === 'start' ? `Tell the user: ${text}` : undefined;
  return {
    ...decision,
    notices: [...decision.notices, { text }],
    advice: [decision.advice, news].filter(Boolean).join('\n\n') || undefined,
  };
}
