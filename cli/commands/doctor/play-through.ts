import { errorText } from '../../../base/text.js';
import { GATE_FAILED, type GateResult } from '../../../engine/contract/decision.js';
import type { Policy } from '../../../engine/policy/policy.js';
import type { HookShell } from '../../../hosts/adapter.js';
import { adapters } from '../../../hosts/index.js';
import { shellsOf } from '../../../hosts/play/shells.js';
import { guardingGates, refusesPaths } from '../../project/gate-settings.js';
import { counted } from '../../output/format.js';
import { asProbe } from '../../project/probe-session.js';
import { commandFor, hookBeforeTools, type HostSetup } from '../../project/registrations.js';
import { finding, type Finding } from './finding.js';
import { someFunction, type ProjectFiles } from '../../project/project-files.js';
import { chooseTargets, type Target } from './targets.js';
import { SimulatedAgent } from './simulated-agent.js';

/** An edit that the registered hook judged, and what it took to get it through. */
export interface Proof {
  host: string;
  file: string;
  steps: string[];
  /** Set where the policy is meant to refuse the edit outright. */
  refusedBy?: string;
}

export interface Play {
  proofs: Proof[];
  findings: Finding[];
}

interface Trial {
  policy: Policy;
  someFunction: string | undefined;
  /** No file can be edited, so a refusal is what shows that the hook works. */
  expectsRefusal: boolean;
}

const ANY_FILE: Target = { file: 'new-file.txt', content: '\n', sheet: undefined };

function obstacleFinding({ policy, someFunction }: Trial, host: string, target: Target, obstacle: GateResult): Finding {
  const { gate, decision, reason, message = '', steps } = obstacle;
  const probe = commandFor(policy, `probe write ${target.file}`);
  if (reason === GATE_FAILED)
    return finding('fail', 'gate-crashed', message.split('\n')[0] ?? '', `Repair the gate. ${probe} shows it again.`);
  if (!steps && !refusesPaths(policy, gate)) {
    const text = `${gate} objects to an edit of ${target.file}, and doctor can't follow what it asks:\n${message}`;
    return finding('warn', 'unproven', text, `Check with a real agent that ${gate} can be passed.`);
  }
  // A personal policy is played in an empty folder, which is only one of the places where it applies.
  const level = decision === 'warn' || policy.scope === 'user' ? 'warn' : 'fail';
  if (policy.traits[gate]?.needsSheet && !someFunction && !target.sheet?.allowNone) {
    const text = 'No function was found for a DRY line to name, so no sheet can verify.';
    return finding(level, 'no-function', text, 'Set "allowNone": true on preflight-sheet until there is one.');
  }
  const text = `An agent of ${host} that does all it is told still can't edit ${target.file}. ${gate} says:\n${message}`;
  return finding(level, 'cannot-pass', text, `Remove the cause that ${gate} names, or set its "mode" to "off".`);
}

async function playOne(
  trial: Trial,
  setup: HostSetup,
  target: Target,
  play: Play,
  shells?: HookShell[],
): Promise<void> {
  const { policy, someFunction, expectsRefusal } = trial;
  const { host } = setup;
  // The person's own policy is no part of the project's, and isn't there in CI.
  const env = policy.scope === 'project' ? { XDG_CONFIG_HOME: `${policy.stateDir}/no-personal-policy` } : {};
  try {
    const stage = { host, command: '', ...hookBeforeTools(setup), ...(shells && { shells }), env };
    const { steps, obstacle } = await asProbe(policy, stage, (player, session) =>
      new SimulatedAgent(policy, player, session, someFunction).edit(target),
    );
    const isRefusal = obstacle !== undefined && refusesPaths(policy, obstacle.gate);
    // A prohibition in warn mode is doing just what it was set to do.
    const isMeant = isRefusal && (expectsRefusal || obstacle.decision === 'warn');
    if (obstacle && !isMeant) play.findings.push(obstacleFinding(trial, host, target, obstacle));
    else
      play.proofs.push({
        host,
        file: target.file,
        steps,
        refusedBy: obstacle?.decision === 'deny' ? obstacle.gate : undefined,
      });
  } catch (error) {
    const fix = `Run ${commandFor(policy, `init --host ${host}`)}. If that doesn't help, reinstall the dependencies.`;
    play.findings.push(
      finding('fail', 'hook-not-working', `The hook in ${setup.file} does not work. ${errorText(error)}`, fix),
    );
  }
}

/** Registrations that another registered host runs too, under a shell that isn't their own host's first choice. */
function borrowedHooks(registered: HostSetup[]): { setup: HostSetup; shells: HookShell[] }[] {
  return registered.flatMap((setup) => {
    const borrower = registered.map(({ host }) => adapters[host]).find(({ alsoRuns }) => alsoRuns === setup.host);
    const shells = borrower && shellsOf(borrower);
    return shells && shells[0] !== shellsOf(adapters[setup.host])[0] ? { setup, shells } : [];
  });
}

/** Plays the base policy through every host's command, and each further hub through the first that got by. */
export async function playThrough(policy: Policy, registered: HostSetup[], files: ProjectFiles): Promise<Play> {
  const play: Play = { proofs: [], findings: [] };
  const { targets, unplayed, refusers } = await chooseTargets(policy, files);
  const [first = ANY_FILE, ...others] = targets;
  const idle = guardingGates(policy);
  if (targets.length === 0 && refusers.length > 0 && idle.length > 0) {
    const message = `${refusers.join(' and ')} denies every guarded write, so no agent can get through ${idle.join(', ')}.`;
    play.findings.push(
      finding(
        'fail',
        'nothing-writable',
        message,
        `Open some guarded files in ${refusers.join(' and ')}, or remove the other gates.`,
      ),
    );
  }

  const needsSheet = targets.some(({ sheet }) => sheet);
  const trial = {
    policy,
    expectsRefusal: targets.length === 0,
    someFunction: needsSheet ? await someFunction(policy, files) : undefined,
  };
  const playable = registered.filter(hookBeforeTools);
  for (const setup of playable) await playOne(trial, setup, first, play);
  for (const { setup, shells } of borrowedHooks(playable))
    await playOne(trial, setup, first, { ...play, proofs: [] }, shells);
  const working = playable.find(({ host }) => host === play.proofs[0]?.host);
  if (working) for (const target of others) await playOne(trial, working, target, play);
  if (unplayed > 0) {
    const message = `${counted(unplayed, 'more kind')} of edit went unplayed. Their hubs were only checked for cards.`;
    play.findings.push(finding('note', 'not-all-played', message, 'Try one with `preflight check SHEET --for FILE`.'));
  }
  return play;
}
