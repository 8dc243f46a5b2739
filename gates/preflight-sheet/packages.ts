import { packageOf } from '../../state/project-root.js';
import type { Agent } from '../../engine/contract/gate.js';
import type { NewFacts } from '../../engine/contract/verdict.js';
import type { Sheet } from './parse.js';
import { dryKey } from './check-dry.js';

const LINES_USED = 'DRY lines at the last package';

/** `perPackage`: each package that is written to for the first time needs a DRY line added since the last one. */
export function openPackages(
  root: string,
  targets: string[],
  sheet: Sheet,
  agents: Agent[],
): { problem?: string; facts?: NewFacts } {
  const packages = new Set(targets.flatMap((file) => packageOf(root, file) ?? []));
  const unopened = [...packages].filter((name) => !agents.some(({ facts }) => facts.last(`package ${name}`)));
  if (unopened.length === 0) return {};
  const used = new Set(agents.flatMap(({ facts }) => facts.last<string[]>(LINES_USED) ?? []));
  const lines = new Set(sheet.dry.map(dryKey));
  if ([...lines].filter((line) => !used.has(line)).length >= unopened.length) {
    return {
      facts: {
        [LINES_USED]: [...new Set([...used, ...lines])],
        ...Object.fromEntries(unopened.map((name) => [`package ${name}`, true])),
      },
    };
  }
  const need = unopened.length > 1 ? 'Each needs a new DRY line. Add them' : 'It needs a new DRY line. Add one';
  return {
    problem: `This is your first edit in ${unopened.join(', ')}. ${need}, naming the function that this change reuses or is closest to.`,
  };
}
