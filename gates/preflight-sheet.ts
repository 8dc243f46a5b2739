import { matchesGlobs } from '../base/globs.js';
import { realPath, resolvePath, statOf } from '../base/paths.js';
import { packageOf } from '../state/project-root.js';
import type { TextFile } from '../base/text.js';
import { digest } from '../base/digest.js';
import { defineGate, type Agent, type GateContext } from '../engine/contract/gate.js';
import { advise, deny, satisfied, type NextStep } from '../engine/contract/verdict.js';
import { sheetOptions, type SheetOptions } from './preflight-sheet/options.js';
import { openPackages } from './preflight-sheet/packages.js';
import { parseSheet, valuesLabelled, type Sheet } from './preflight-sheet/parse.js';
import { claimForms, problemList, readSheet, verifySheet, type Findings } from './preflight-sheet/verify.js';

type Context = GateContext<SheetOptions>;
type Review = Findings & { sheet?: Sheet; exists: boolean };

const LAST_DENIED = 'last denied';

const lineage = (agent: Agent): Agent[] => (agent.parent ? [agent, agent.parent] : [agent]);

async function review(context: Context, file: TextFile, hubs: string[], targets: string[]): Promise<Review> {
  if (file.problem)
    return { problems: [`The sheet ${file.cause}.`], verified: {}, waivers: [], exists: file.problem !== 'missing' };
  const sheet = parseSheet(file.text);
  const wasVerified = (key: string): boolean => lineage(context.agent).some(({ facts }) => facts.last(key) === true);
  return { ...(await verifySheet(sheet, { ...context, hubs, targets, wasVerified })), sheet, exists: true };
}

const hasOnlyNewLines = ({ text = '' }: TextFile): boolean =>
  valuesLabelled(text, 'new').length > 0 && Object.values(parseSheet(text)).flat().length === 0;

/** A subagent with no sheet of its own, or one that only answers `reuse`, relies on its parent's. */
const sheetInUse = ({ agent }: Context): string =>
  agent.parent && (!statOf(agent.sheet) || hasOnlyNewLines(readSheet(agent.sheet))) ? agent.parent.sheet : agent.sheet;

/** Before the target is known, a card from any hub will do. */
const reviewForAnyFile = (context: Context, path: string): Promise<Review> =>
  review(context, readSheet(path), [...new Set([context.options.hub, ...context.project.hubs])], []);

/** All that the verdict on a write depends on. Remembering a pass by it spares most calls the parsing. */
function questionKey({ options, project }: Context, { text }: TextFile, targets: string[]): string {
  const packages = options.perPackage && targets.map((file) => packageOf(project.root, file));
  return `passed ${digest(JSON.stringify([text, options, packages, targets.some((file) => matchesGlobs(options.ui.paths, file))]))}`;
}

// Without --no-install, npx would fetch a stranger's package of that name wherever ours is missing.
function sheetRequest({ project, agent, options, allWrites, optionsFor }: Context, opening: string): string {
  // The gate is asked once for each hub that a call touches. Naming them all each time makes that one message.
  const hubs = allWrites.flatMap(({ guarded, file }) => (guarded && file && optionsFor(file)?.hub) || []);
  const forms = [...hubs, options.hub].map((hub) => claimForms(project.show(resolvePath(project.root, hub))));
  const form = [...new Set((['dry', 'card', 'ui'] as const).flatMap((key) => forms.map((lines) => lines[key])))].join(
    '\n',
  );
  const waiver = options.allowNone ? ' If nothing fits, DRY or CARD may be "none - <reason>".' : '';
  const closing = `The lines are checked against the repository. To look up a function: npx --no-install preflight find NAME.${waiver}`;
  return `${opening}, write your preflight sheet to ${project.show(agent.sheet)}:\n${form}\n${closing}`;
}

/** So that "it verifies" isn't followed by the same denial again. */
async function remainingForLastDenied(context: Context): Promise<string> {
  const target = context.agent.facts.last<string>(LAST_DENIED);
  const options = target ? context.optionsFor(target) : undefined;
  if (!target || !options) return '';
  const { problems } = await review({ ...context, options }, readSheet(context.agent.sheet), [options.hub], [target]);
  return problems.length > 0 ? ` An edit of ${target} needs more:\n${problemList(problems)}` : '';
}

export default defineGate({
  id: 'preflight-sheet',
  kind: 'procedural',
  traits: { judges: 'guarded-writes', needsSheet: true, searchesFunctions: true },
  description: "Denies a guarded write until the agent's sheet (DRY, CARD, UI) verifies.",
  options: sheetOptions,

  start: (context) =>
    statOf(sheetInUse(context)) ? undefined : advise(sheetRequest(context, 'Before your first code edit')),

  async before(context) {
    const { writes, options, project, agent } = context;
    const targets = writes.flatMap(({ guarded, file }) => (guarded && file ? [file] : []));
    if (targets.length === 0) return undefined;
    const path = sheetInUse(context);
    const file = readSheet(path);
    const question = questionKey(context, file, targets);
    if (agent.facts.last(question)) return satisfied();
    const { problems, verified, waivers, sheet, exists } = await review(context, file, [options.hub], targets);
    const opening = sheet && options.perPackage ? openPackages(project.root, targets, sheet, lineage(agent)) : {};
    if (opening.problem) problems.push(opening.problem);
    // A pass that rests on a waiver is logged each time, so it isn't remembered.
    const factsIfAllowed = { ...opening.facts, ...(waivers.length === 0 && { [question]: true }) };
    if (problems.length === 0)
      return satisfied({ facts: verified, factsIfAllowed, reason: waivers.join('; ') || undefined });

    const facts = { ...verified, [LAST_DENIED]: targets[0] };
    const steps: NextStep[] = [{ kind: 'write', path: agent.sheet }];
    if (!exists || path !== agent.sheet)
      return deny(sheetRequest(context, 'Before this edit'), { reason: 'deny-no-sheet', facts, steps });
    const message = `Your sheet ${project.show(path)} does not verify. Correct it, then try again:\n${problemList(problems)}`;
    return deny(message, { reason: 'deny-false-sheet', facts, steps });
  },

  async after(context) {
    const { writes, agent, project } = context;
    const isSheet = ({ named, path }: (typeof writes)[number]): boolean =>
      named === agent.sheet || (path.endsWith(`_${agent.id}.md`) && path === realPath(agent.sheet));
    if (!writes.some((write) => write.change === 'write' && isSheet(write)) || sheetInUse(context) !== agent.sheet)
      return undefined;
    const { problems, verified: facts } = await reviewForAnyFile(context, agent.sheet);
    if (problems.length === 0) return advise(`Your sheet verifies.${await remainingForLastDenied(context)}`, { facts });
    return advise(`Your sheet ${project.show(agent.sheet)} does not verify:\n${problemList(problems)}`, { facts });
  },

  async pending(context) {
    const { problems, exists } = await reviewForAnyFile(context, sheetInUse(context));
    return problems.length > 0
      ? `${exists ? 'correct' : 'write'} ${context.project.show(context.agent.sheet)}`
      : undefined;
  },

  demands: ({ agent, project }) => ({
    writes: [agent.sheet],
    reads: project.hubs.map((hub) => resolvePath(project.root, hub)),
  }),

  hub: (options) => options.hub,

  // With no sheet at all, there is no text to miss.
  missingFromLog: ({ writes }, { hadSheet }) =>
    hadSheet && writes.some(({ guarded }) => guarded) ? 'the log holds no sheets' : undefined,
});
