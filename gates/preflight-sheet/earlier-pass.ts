// Remembering a pass by all that it depends on spares most calls the parsing.
import { digest } from '../../base/digest.js';
import { matchesGlobs, type GlobSet } from '../../base/globs.js';
import { resolvePath, statOf } from '../../base/paths.js';
import { stampOf } from '../../base/stamp.js';
import type { NewFacts } from '../../engine/contract/verdict.js';
import { packageOf } from '../../state/project-root.js';
import type { Findings } from './check.js';
import { needsOf, type Target } from './needs.js';
import type { Context } from './review.js';

export interface Pass {
  /** The `none` lines that it rests on. They are logged at each write. */
  reason?: string;
  /** For `cardPaths`: the files that the sheet's cards cover. */
  accepted?: GlobSet[];
}

/** The key of all the `Paths:` in the hub as it is now. */
function hubKey({ options, project }: Context): string {
  const stats = statOf(resolvePath(project.root, options.hub));
  return `paths of ${options.hub} ${stats && stampOf(stats)}`;
}

function passKey(context: Context, sheet: string | undefined, targets: Target[]): string {
  const { options, project } = context;
  const { dry, dryFiles, uiFile } = needsOf(options, targets);
  const packages = options.perPackage && dryFiles.map((file) => packageOf(project.root, file));
  const hub = options.cardPaths && hubKey(context);
  return `passed ${digest(JSON.stringify([sheet, options, packages, dry, uiFile !== undefined, hub]))}`;
}

export function earlierPass(context: Context, sheet: string | undefined, targets: Target[]): Pass | undefined {
  const { facts } = context.agent;
  const pass = facts.last<Pass>(passKey(context, sheet, targets));
  if (!pass || !context.options.cardPaths) return pass;
  const isIn = (list: GlobSet[], { file }: Target): boolean => list.some((globs) => matchesGlobs(globs, file));
  const others = targets.filter((target) => !isIn(pass.accepted ?? [], target));
  const all = others.length > 0 ? facts.last<GlobSet[]>(hubKey(context)) : [];
  return all && !others.some((target) => isIn(all, target)) ? pass : undefined;
}

export function passFacts(
  context: Context,
  sheet: string | undefined,
  targets: Target[],
  { cardPaths }: Findings,
  reason: string | undefined,
): NewFacts {
  const pass: Pass = { reason, accepted: cardPaths?.accepted };
  const isHubNew = cardPaths && !context.agent.facts.last(hubKey(context));
  return { [passKey(context, sheet, targets)]: pass, ...(isHubNew && { [hubKey(context)]: cardPaths.all }) };
}
