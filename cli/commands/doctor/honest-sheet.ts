import { joinPath, resolvePath } from '../../../base/paths.js';
import { coveringCards } from '../../../catalog/cards/covering-cards.js';
import { parseDryTarget } from '../../../catalog/cards/dry-target.js';
import { hubCards } from '../../../catalog/cards/hub-cards.js';
import type { LineRange } from '../../../engine/contract/actions.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { needsOf } from '../../../gates/preflight-sheet/needs.js';
import type { SheetOptions } from '../../../gates/preflight-sheet/options.js';

const TIME_LIMIT_MS = 10_000;

interface HonestSheet {
  content: string;
  /** For `requireRead`: what the agent chose itself, so that no denial has pointed to it. */
  reads: { path: string; range: LineRange }[];
}

async function declarationOf({ root, stateDir }: Policy, claim: string | undefined): Promise<HonestSheet['reads']> {
  const target = parseDryTarget(claim ?? '');
  if (!target) return [];
  const { checkDryClaim } = await import('../../../catalog/functions/dry-claim.lazy.js');
  const result = await checkDryClaim({ root, stateDir, ...target, timeLeft: () => TIME_LIMIT_MS });
  if (!result.holds) return [];
  const { file, line, endLine } = result.declaration;
  return [{ path: joinPath(root, file), range: { from: line, to: endLine } }];
}

/** A true sheet for an edit of `file`. */
export async function honestSheet(
  policy: Policy,
  options: SheetOptions,
  file: string,
  someFunction: string | undefined,
): Promise<HonestSheet> {
  const hub = resolvePath(policy.root, options.hub);
  const found = hubCards(hub);
  const cards = 'cards' in found ? found.cards : [];
  const [covering] = coveringCards(cards, file);
  const card = covering ?? cards.find(({ id }) => id) ?? cards[0];
  const needs = needsOf(options, [{ file }]);
  const lines = [
    needs.dry && `DRY: ${someFunction ?? 'none - the project has no function yet'}`,
    `CARD: ${card?.id ?? card?.title ?? 'none - the hub has no card yet'}`,
    needs.ui && `UI: ${['state stays in the component', ...options.ui.mentions.map(({ any }) => any[0])].join(', ')}`,
  ];
  const content = `${lines.filter(Boolean).join('\n')}\n`;
  if (!options.requireRead) return { content, reads: [] };
  const section = card && !covering ? [{ path: hub, range: { from: card.line, to: card.endLine } }] : [];
  return { content, reads: [...(needs.dry ? await declarationOf(policy, someFunction) : []), ...section] };
}
