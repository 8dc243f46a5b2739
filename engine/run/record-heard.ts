import { joinPath } from '../../base/paths.js';
import { describedFunctions, listedFunctions, type ListedFunction } from '../../catalog/functions/listed-functions.js';
import { stopsCall, type Decision } from '../contract/decision.js';
import type { PolicyRun } from './policy-run.js';

function printedByFind({ event, actions }: PolicyRun): ListedFunction[] {
  const ranFind = actions.some(
    (each) => each.kind === 'run' && each.program === 'preflight' && each.args[0] === 'find',
  );
  return ranFind ? listedFunctions(event.result?.output ?? '') : [];
}

/** What the gates' messages quote or describe counts as shown, and so does what `preflight find` printed. */
export function recordHeard(run: PolicyRun, { denial, advice }: Decision): void {
  const { history } = run.agent;
  const heard = run.results.filter((each) =>
    denial ? stopsCall(each) : each.decision === 'warn' || each.decision === 'advise',
  );
  for (const { path, range } of heard.flatMap(({ quotes }) => quotes ?? [])) history.lines.recordShown(path, [range]);
  const described = heard.length > 0 || advice ? describedFunctions(denial ?? advice ?? '') : [];
  for (const { file, name } of [...described, ...printedByFind(run)])
    history.lines.recordListed(joinPath(run.policy.root, file), name);
}
