import { joinPath } from '../../base/paths.js';
import type { Additions } from '../../catalog/functions/catalog.lazy.js';
import { ownName } from '../../catalog/functions/outline.js';
import type { GateContext } from '../../engine/contract/gate.js';
import {
  advise,
  deny,
  objectTo,
  pass,
  satisfied,
  type Claim,
  type Hint,
  type Verdict,
} from '../../engine/contract/verdict.js';
import { placeOf } from '../shared/added-functions.js';
import { hintOf, newLineLacksReason, reuseFindings, type ReuseFinding } from './findings.js';
import { asFinding, asShown, reuseMessage } from './message.js';
import { newLineFor, type NewLine } from './new-lines.js';
import type { ReuseOptions } from './options.js';
import { declaredBy } from './sheets.js';
import { hintsShown, LOST_FUNCTIONS, shownFact } from './shown.js';
import { ownCommand } from '../../state/own-command.js';

type Context = GateContext<ReuseOptions>;

const isAbout = ({ file, name }: Hint, { added }: ReuseFinding): boolean => file === added.file && name === added.name;

/** The NEW lines that keep these functions, for the log. */
const claimsFor = (hints: Hint[], lines: NewLine[]): Claim[] =>
  hints.flatMap(({ name, answer }) =>
    answer === 'new' ? { label: 'NEW', target: name, reason: newLineFor(name, lines)?.reason } : [],
  );

/** The verdict on a call that adds functions. */
export async function judgeAdditions(context: Context, additions: Additions): Promise<Verdict> {
  const { options, agent, project, call, allWrites } = context;
  const { lines, ...sheet } = declaredBy(context, allWrites);
  const { findings: all, cutShort } = await reuseFindings(additions, options.sensitivity, lines);
  const isWritten = options.when === 'finish';
  // A move often takes two calls. And one call may be delivered twice, where only the last reply counts.
  const lost = new Set(agent.facts.all<string[]>(LOST_FUNCTIONS).flat());
  const advised = isWritten ? hintsShown(agent).filter((shown) => shown.call !== call.id) : [];
  const findings = all.filter((each) => !lost.has(ownName(each.added)));
  const open = findings.filter((each) => !each.waiver && !advised.some((hint) => isAbout(hint, each)));
  const waived = findings.filter(({ waiver }) => waiver).map(hintOf);
  const claims = claimsFor(waived, lines);
  if (open.length === 0) return (waived.length > 0 ? satisfied : pass)({ cutShort, claims, hints: waived });

  const show = (file: string): string => project.show(joinPath(project.root, file));
  const audience = { ...sheet, show, command: ownCommand(project), sheet: project.show(agent.sheet), isWritten };
  const messageFor = (wanted: Hint[]): string =>
    reuseMessage(
      open.filter((each) => wanted.some((hint) => isAbout(hint, each))),
      audience,
    );
  const hints = asShown(open).map(hintOf);
  const details = { cutShort, claims, messageFor, hints: [...hints, ...waived] };
  const facts = shownFact(hints, call.id);
  return isWritten
    ? advise(messageFor(hints), { ...details, reason: 'similar-function', factsIfAllowed: facts })
    : deny(messageFor(hints), {
        ...details,
        reason: 'deny-similar-function',
        facts,
        steps: [{ kind: 'write', path: agent.sheet }],
      });
}

/** The verdict on a finished change, in which every function that is still there needs its answer. */
export async function judgeFinished(context: Context, additions: Additions): Promise<Verdict> {
  const { options, agent, project } = context;
  const { lines, ...sheet } = declaredBy(context);
  const { findings, cutShort } = await reuseFindings(additions, options.sensitivity, lines);
  const show = (file: string): string => project.show(joinPath(project.root, file));
  const audience = { ...sheet, show, command: ownCommand(project), sheet: project.show(agent.sheet), isWritten: true };
  const open = findings.filter(({ waiver }) => !waiver);
  const waivers = findings.flatMap(({ added, waiver }) =>
    waiver?.answer === 'ignored' ? { ...placeOf(project, added), message: `${added.name}: ${waiver.reason}` } : [],
  );
  const shown = hintsShown(agent);
  const hints = open.filter((each) => !shown.some((hint) => isAbout(hint, each))).map(hintOf);
  return objectTo(
    open.map((each) => ({ ...placeOf(project, each.added), ...asFinding(each, audience) })),
    {
      reason: 'deny-similar-function',
      cutShort,
      waivers,
      hints,
      claims: claimsFor(findings.map(hintOf), lines),
      facts: hints[0] && shownFact(hints),
    },
  );
}

/** After the agent has written its sheet: logs the hints that it has now answered, and points out an answer that doesn't count. */
export function judgeSheet(context: Context): Verdict {
  const { lines, sheetFault } = declaredBy(context);
  const open = hintsShown(context.agent).filter(({ answer }) => !answer);
  const hints = open
    .filter(({ name }) => newLineFor(name, lines)?.reason)
    .map(({ file, name, candidates }): Hint => ({ file, name, candidates, answer: 'new' }));
  const lacking = open.filter(({ name }) => newLineFor(name, lines)?.reason === '');
  const faults = sheetFault ? [sheetFault] : lacking.slice(0, 3).map(({ name }) => newLineLacksReason(name));
  const details = { hints, claims: claimsFor(hints, lines), facts: hints.length > 0 ? shownFact(hints) : undefined };
  return faults.length > 0 ? advise(faults.join('\n'), details) : pass(details);
}
