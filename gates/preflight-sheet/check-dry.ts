import { linesOf } from '../../base/line-changes.js';
import { joinPath } from '../../base/paths.js';
import { clip, readText } from '../../base/text.js';
import type { DeclarationPlace } from '../../catalog/functions/dry-claim.lazy.js';
import { endsWith, nameParts } from '../../catalog/functions/outline.js';
import {
  asksReading,
  noneProblem,
  readKey,
  TIME_FOR_ONE_CLAIM_MS,
  wasRead,
  type Check,
  type Findings,
} from './check.js';
import { dryForm } from './forms.js';
import { noneReason, parseDryTarget } from './parse.js';
import { passageOf, wasShown, type Passage } from './passages.js';

const MAX_PROBLEMS = 2;

/** The same for two spellings of one claim. */
export function dryKey(value: string): string {
  const target = parseDryTarget(value);
  return `DRY ${target ? `${target.file.replaceAll('\\', '/').replace(/^\.\//, '')} :: ${target.name}` : value}`;
}

/** Undefined if the declaration was shown, or listed with its signature. */
function unseenDeclaration(check: Check, name: string, place: DeclarationPlace): Passage | undefined {
  const path = joinPath(check.project.root, place.file);
  const listed = check.readers.flatMap((agent) => agent.listedFunctions(path)).map(nameParts);
  if (listed.some((parts) => endsWith(parts, nameParts(name)) || endsWith(nameParts(name), parts))) return undefined;
  const passage = passageOf(clip(name), path, linesOf(readText(path, Infinity).text ?? ''), place.line, place.endLine);
  return wasShown(passage, check.readers) ? undefined : passage;
}

async function claimProblem(
  value: string,
  isRelied: boolean,
  check: Check,
  findings: Findings,
): Promise<string | undefined> {
  const { project, options, timeLeft } = check;
  const target = parseDryTarget(value);
  if (!target)
    return `"DRY: ${clip(value)}" needs a file and a function with :: between them. Write ${dryForm(options)}`;
  const key = dryKey(value);
  const isRead = wasRead(check, key);
  if (check.wasVerified(key) && (isRead || !isRelied)) return undefined;
  if (Object.keys(findings.verified).length > 0 && timeLeft() < TIME_FOR_ONE_CLAIM_MS)
    return 'There was no time to check every DRY line. Try again, and the check goes on where it stopped.';

  const { checkDryClaim } = await import('../../catalog/functions/dry-claim.lazy.js');
  const { root, stateDir } = project;
  const onCutShort = (reason: string): void => void (findings.cutShort = reason);
  const result = await checkDryClaim({
    root,
    stateDir,
    ...target,
    symbols: options.dry.symbols,
    timeLeft,
    onCutShort,
    show: project.show,
  });
  if (!result.holds) return `DRY: ${result.problem}`;
  findings.verified[key] = true;
  const { declaration } = result;
  if (!isRead) {
    if (!isRelied) return undefined;
    const [agent] = check.readers;
    if (agent && (await (await import('./own-work.lazy.js')).ownWorkOf(agent, project)(declaration)))
      return `DRY: you wrote ${clip(target.name)} in ${declaration.file} yourself in this session, or a script or agent of the session did. Name what was there before.`;
    const unseen = unseenDeclaration(check, target.name, declaration);
    if (unseen) return void findings.unseen.push(unseen);
  }
  if (asksReading(check)) findings.verified[readKey(key)] = true;
  findings.claims.push({ label: 'DRY', target: `${declaration.file} :: ${target.name}` });
  return undefined;
}

/** A line that names something must be true even where none is needed, but it then needn't be read. */
export async function checkDryLines(
  values: string[],
  isNeeded: boolean,
  check: Check,
  findings: Findings,
): Promise<void> {
  const { problems, claims } = findings;
  const namesSomething = values.some((value) => noneReason(value) === undefined);
  // "none" is the truth about the files that need no DRY line, and stays in the sheet when the work moves on.
  const passesOverNone = !isNeeded || (check.options.dry.paths !== undefined && namesSomething);
  for (const value of values) {
    if (problems.length >= MAX_PROBLEMS) return;
    const reason = noneReason(value);
    const problem =
      reason === undefined
        ? await claimProblem(value, isNeeded || check.targets.length === 0, check, findings)
        : passesOverNone
          ? undefined
          : noneProblem('DRY', reason, dryForm(check.options), check);
    if (problem && !problems.includes(problem)) problems.push(problem);
    if (reason && !problem) claims.push({ label: 'DRY', reason });
  }
}
