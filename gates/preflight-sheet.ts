import { realPath, resolvePath, statOf } from '../base/paths.js';
import { defineGate } from '../engine/contract/gate.js';
import { advise, satisfied, type Claim } from '../engine/contract/verdict.js';
import { holds } from './preflight-sheet/check.js';
import { earlierPass, passFacts } from './preflight-sheet/earlier-pass.js';
import { feedback, LAST_DENIED, lastDenied } from './preflight-sheet/feedback.js';
import { groupsOf, targetsOf } from './preflight-sheet/needs.js';
import { SEARCHES } from './preflight-sheet/offers.js';
import { sheetOptions } from './preflight-sheet/options.js';
import { refuseSheet } from './preflight-sheet/refusal.js';
import { askForSheet, briefing } from './preflight-sheet/request.js';
import { review, sheetInUse } from './preflight-sheet/review.js';
import { readSheet } from './preflight-sheet/verify.js';

const MAX_DENIED_FILES = 50;

/** The `none` lines that stand in for a DRY line or a card. */
const waiversIn = (claims: Claim[], allowNone: boolean): string | undefined =>
  claims
    .filter(({ label, reason }) => allowNone && reason && label !== 'UI')
    .map(({ label, reason }) => `${label}: none - ${reason}`)
    .join('; ') || undefined;

export default defineGate({
  id: 'preflight-sheet',
  kind: 'procedural',
  traits: { judges: 'guarded-writes', needsSheet: true, searchesFunctions: true },
  description: "Denies a guarded write until the agent's sheet (DRY, CARD, UI) verifies.",
  options: sheetOptions,

  start: (context) => (statOf(sheetInUse(context)) ? undefined : advise(briefing(context))),

  async before(context) {
    const { writes, allWrites, options, agent } = context;
    const targets = targetsOf(writes, allWrites);
    if (targets.length === 0) return undefined;
    const path = sheetInUse(context);
    const file = readSheet(path);
    const earlier = earlierPass(context, file.text, targets);
    if (earlier) return satisfied({ reason: earlier.reason });

    const findings = await review(context, file, { options, targets });
    const { verified, claims, opened } = findings;
    if (holds(findings)) {
      const reason = waiversIn(claims, options.allowNone);
      const isRetry = lastDenied(context).some((denied) => targets.some((each) => each.file === denied.file));
      const cleared = isRetry && { [LAST_DENIED]: null, [SEARCHES]: null };
      const factsIfAllowed = { ...opened, ...cleared, ...passFacts(context, file.text, targets, findings, reason) };
      return satisfied({ facts: verified, factsIfAllowed, claims, reason });
    }

    const all = targetsOf([...new Set([...allWrites, ...writes])], allWrites);
    const details = { claims, facts: { ...verified, [LAST_DENIED]: all.slice(0, MAX_DENIED_FILES) } };
    return file.problem === 'missing' || path !== agent.sheet
      ? askForSheet(context, groupsOf(context, all), details)
      : refuseSheet(context, targets, findings, details);
  },

  after(context) {
    const { writes, agent } = context;
    const isSheet = ({ named, path }: (typeof writes)[number]): boolean =>
      named === agent.sheet || (path.endsWith(`_${agent.id}.md`) && path === realPath(agent.sheet));
    const wroteSheet = writes.some((write) => write.change === 'write' && isSheet(write));
    return wroteSheet && sheetInUse(context) === agent.sheet ? feedback(context) : undefined;
  },

  async pending(context) {
    const file = readSheet(sheetInUse(context));
    const { problems, unseen } = await review(context, file);
    const sheet = context.project.show(context.agent.sheet);
    if (problems.length > 0) return `${file.problem === 'missing' ? 'write' : 'correct'} ${sheet}`;
    return unseen.length > 0 ? `read ${unseen.map(({ name }) => name).join(' and ')}, which ${sheet} names` : undefined;
  },

  demands: ({ agent, project }) => ({
    writes: [agent.sheet],
    reads: project.hubs.map((hub) => resolvePath(project.root, hub)),
  }),

  hub: (options) => options.hub,

  needsLedger: (options) => options.requireRead,

  // With no sheet at all, there is no text to miss.
  missingFromLog: ({ writes }, { hadSheet }) =>
    hadSheet && writes.some(({ guarded }) => guarded) ? 'the log holds no sheets' : undefined,
});
