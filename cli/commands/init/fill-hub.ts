import { errorText } from '../../../base/text.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { counted, listed } from '../../output/format.js';
import { addMissingCards, missingCards, type HubAdditions } from '../../project/hubs.js';
import type { PlannedFile } from './plan.js';
import { ownCommand } from '../../../state/own-command.js';

/**
 * Gives a hub that init has just started its cards. A team's own hub is left alone, since a card with `Paths:` changes
 * which CARD lines pass. The hooks work without these cards, so failing to write them doesn't fail init.
 */
export async function fillHub(
  policy: Policy | undefined,
  plan: PlannedFile[],
): Promise<HubAdditions & { note?: string }> {
  if (!policy || policy.fault || policy.scope === 'user' || policy.hubs.length === 0) return { added: [] };
  try {
    if (plan.some(({ isNewHub }) => isNewHub)) {
      const { added } = await addMissingCards(policy);
      const note = `${added[0]?.file} has cards for ${counted(added.length, 'workspace')}. Read them: agents will.`;
      return added.length > 0 ? { added, note } : { added };
    }
    const missing = await missingCards(policy);
    const note = `The hub has no card for ${listed(missing)}. \`${ownCommand(policy)} hub --write\` adds what is missing.`;
    return missing.length > 0 ? { added: [], note } : { added: [] };
  } catch (error) {
    return { added: [], note: `${errorText(error)} Then run \`${ownCommand(policy)} hub --write\`.` };
  }
}
