import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { portablePath, realPath } from '../../../base/paths.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { hostSetups, isRegistered, type HostSetup } from '../../project/registrations.js';
import { checkCards } from './check-cards.js';
import { checkConfig } from './check-config.js';
import { checkHubs, checkPaths } from './check-coverage.js';
import { checkFiring } from './check-firing.js';
import { checkHosts } from './check-hosts.js';
import { checkIndex } from './check-index.js';
import { checkLauncher } from './check-launcher.js';
import { checkReads } from './check-reads.js';
import { checkState, checkSwitch } from './check-state.js';
import { checkContradictions } from './contradictions.js';
import { finding, LEVELS, type Finding } from './finding.js';
import { playThrough, type Play } from './play-through.js';
import { projectFiles, type ProjectFiles } from '../../project/project-files.js';

// With one of these, a play would fail for the same cause, or pass without proving anything.
const SPOILS_PLAY = [
  'config-broken',
  'plugin-broken',
  'switched-off',
  'state-not-writable',
  'launcher-missing',
  'launcher-broken',
  'package-missing',
  'hub-missing',
  'hub-no-cards',
];

async function* checkAll(policy: Policy, setups: HostSetup[], files: ProjectFiles): AsyncGenerator<Finding> {
  const registered = setups.filter(isRegistered);
  yield* checkConfig(policy);
  yield* checkSwitch(policy);
  yield* checkState(policy);
  yield* checkHosts(policy, setups);
  if (registered.length > 0) yield* checkLauncher(policy, registered);
  // Under a broken config, the rest would be about a policy that the person no longer sees.
  if (!policy.fault) {
    if (policy.scope === 'project') {
      yield* checkHubs(policy, files);
      yield* checkCards(policy);
      yield* checkPaths(policy, files);
      yield* checkReads(policy, files);
      yield* checkIndex(policy);
    }
    yield* checkContradictions(policy);
  }
  yield* checkFiring(policy, registered);
}

async function examineInPlace(policy: Policy): Promise<Play> {
  const setups = hostSetups(policy);
  const files = await projectFiles(policy);
  const found: Finding[] = [];
  for await (const each of checkAll(policy, setups, files)) found.push(each);

  const spoiler = found.find(({ code }) => SPOILS_PLAY.includes(code));
  const { proofs, findings } = spoiler
    ? {
        proofs: [],
        findings: [
          finding(
            'note',
            'not-played',
            'No agent was played through the hooks.',
            `Fix ${spoiler.code}, then run doctor again.`,
          ),
        ],
      }
    : await playThrough(policy, setups.filter(isRegistered), files);
  const distinct = new Map([...found, ...findings].map((each) => [each.message, each]));
  return { proofs, findings: [...distinct.values()].sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level)) };
}

/** Findings, the worst first. A personal policy applies in any folder, so it is tried in an empty one. */
export async function examine(policy: Policy): Promise<Play> {
  if (policy.scope === 'project') return examineInPlace(policy);
  const root = realPath(portablePath(mkdtempSync(`${tmpdir()}/preflight-doctor-`)));
  try {
    return await examineInPlace({ ...policy, root });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
