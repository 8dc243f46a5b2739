import type { Repository } from '../../../base/changes/repository.js';
import type { HubFinding } from '../../../catalog/cards/check-hub.js';
import { settingUnder, type Policy } from '../../../engine/policy/policy.js';
import { counted } from '../../output/format.js';
import { checkProjectHubs } from '../../project/hubs.js';
import type { Judged, VerifyFinding } from './outcome.js';
import { ScratchCheckout, withScratchFolder } from './scratch-checkout.js';

const faultsOf = async (policy: Policy): Promise<HubFinding[]> =>
  (await checkProjectHubs(policy)).flatMap(({ findings }) => findings);

/** Lines shift as a hub is edited, so they are no part of this. */
const keyOf = ({ code, file, message }: HubFinding): string => `${code} ${file} ${message.replace(/line \d+/g, '')}`;

const faultsAt = (repository: Repository, commit: string, policy: Policy): Promise<HubFinding[]> =>
  withScratchFolder((folder) => {
    const checkout = new ScratchCheckout(repository, folder, policy.stateDir);
    checkout.moveTo(commit);
    return faultsOf({ ...policy, root: checkout.root, stateDir: checkout.stateDir });
  });

/** The faults of the hub that the commit `from` didn't have yet. They weigh as much as the gate that names the hub. */
export async function judgeHubs(policy: Policy, repository: Repository, from: string | undefined): Promise<Judged> {
  const faults = await faultsOf(policy);
  const old = new Set(faults.length > 0 && from ? (await faultsAt(repository, from, policy)).map(keyOf) : []);
  const added = faults.filter((fault) => !old.has(keyOf(fault)));
  const isDenying = (id: string): boolean =>
    [[], ...policy.overrides.all().map((override) => [override])].some(
      (under) => settingUnder(policy, id, under)?.mode === 'deny',
    );
  const denies = Object.entries(policy.traits).some(([id, { needsSheet }]) => needsSheet && isDenying(id));
  const findings = added.map(({ file, line, message, fix }): VerifyFinding => ({
    gate: 'hub',
    level: denies ? 'error' : 'warning',
    file,
    line,
    message: `${message} ${fix}`,
  }));
  const older = counted(faults.length - added.length, 'older fault');
  const notes = added.length < faults.length ? [`The hub has ${older}, which \`preflight hub\` lists.`] : [];
  return { files: 0, findings, waivers: [], notes };
}
