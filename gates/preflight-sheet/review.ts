import { statOf } from '../../base/paths.js';
import type { TextFile } from '../../base/text.js';
import type { Agent, GateContext } from '../../engine/contract/gate.js';
import type { NewFacts } from '../../engine/contract/verdict.js';
import { noFindings, type Check, type Findings } from './check.js';
import { needsOf, type TargetGroup } from './needs.js';
import type { SheetOptions } from './options.js';
import { openPackages } from './packages.js';
import { parseSheet, valuesLabelled } from './parse.js';
import { readSheet, verifySheet } from './verify.js';

export type Context = GateContext<SheetOptions>;

/** `opened` is to be noted if the write goes through. */
export type Review = Findings & { opened?: NewFacts };

const lineage = (agent: Agent): Agent[] => (agent.parent ? [agent, agent.parent] : [agent]);

const hasOnlyNewLines = ({ text = '' }: TextFile): boolean =>
  valuesLabelled(text, 'new').length > 0 && Object.values(parseSheet(text)).flat().length === 0;

/** A subagent with no sheet of its own, or one that only answers `reuse`, relies on its parent's. */
export const sheetInUse = ({ agent }: Context): string =>
  agent.parent && (!statOf(agent.sheet) || hasOnlyNewLines(readSheet(agent.sheet))) ? agent.parent.sheet : agent.sheet;

/** Without a group, the target isn't known yet, and a card from any hub will do. */
export function checkFor(context: Context, group?: TargetGroup): Check {
  const { project, agent, timeLeft } = context;
  const { options, targets } = group ?? { options: context.options, targets: [] };
  return {
    project,
    options,
    targets,
    timeLeft,
    hubs: [...new Set([options.hub, ...(group ? [] : project.hubs)])],
    wasVerified: (key) => lineage(agent).some(({ facts }) => facts.last(key) === true),
    // Whoever wrote the sheet vouches for it.
    readers: sheetInUse(context) === agent.sheet ? [agent] : lineage(agent),
  };
}

export async function review(context: Context, file: TextFile, group?: TargetGroup): Promise<Review> {
  if (file.problem) return { ...noFindings(), problems: [`The sheet ${file.cause}.`] };
  const sheet = parseSheet(file.text);
  const findings = await verifySheet(sheet, checkFor(context, group));
  if (!group?.options.perPackage) return findings;
  const { dryFiles } = needsOf(group.options, group.targets);
  const { problem, facts } = openPackages(context.project.root, dryFiles, sheet, lineage(context.agent));
  return problem
    ? { ...findings, problems: [...findings.problems, problem], lacksDry: true }
    : { ...findings, opened: facts };
}
