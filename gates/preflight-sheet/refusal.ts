import { deny, type Verdict, type VerdictDetails } from '../../engine/contract/verdict.js';
import type { Findings } from './check.js';
import { needsOf, type Target } from './needs.js';
import { offersFor, offerText } from './offers.js';
import { present } from './passages.js';
import type { Context } from './review.js';
import { problemList } from './verify.js';

/** The denial for a sheet that is false, that lacks a line, or that names what the agent hasn't read. */
export async function refuseSheet(
  context: Context,
  targets: Target[],
  { problems, unseen, lacksDry, cutShort }: Findings,
  details: VerdictDetails,
): Promise<Verdict> {
  const { project, agent, options } = context;
  const offers = await offersFor(context, lacksDry ? needsOf(options, targets).dryFiles : []);
  const isFalse = problems.length > 0;
  const opening = isFalse
    ? `Your sheet ${project.show(agent.sheet)} does not verify. Correct it, then try again:`
    : `Your sheet ${project.show(agent.sheet)} names what you have not read. Read it, then try again:`;
  const items = [...problems, ...offerText(offers)];
  const { texts, steps, quotes } = present(context, unseen, opening + problemList(items));
  return deny(`${opening}\n${problemList([...items, ...texts])}`, {
    ...details,
    reason: isFalse ? 'deny-false-sheet' : 'deny-unread-claim',
    facts: { ...details.facts, ...offers.facts },
    cutShort: cutShort ?? offers.cutShort,
    steps: isFalse ? [...steps, { kind: 'write', path: agent.sheet }] : steps,
    quotes,
  });
}
