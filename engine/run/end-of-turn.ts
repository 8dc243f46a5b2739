import { relativeTo } from '../../base/paths.js';
import { MAX_LOGGED_ACTIONS } from '../../state/audit-record.js';
import type { AuditEntry } from '../../state/audit-writer.js';
import { STEPS, stepsSince, TURN_END, type CallSteps } from '../changes/ledger.js';
import { isWatching } from '../changes/watch-scope.js';
import type { Decision, GateResult } from '../contract/decision.js';
import type { GateEvent, TurnEnd } from '../contract/event.js';
import { auditEntries } from './audit-entries.js';
import type { PolicyRun } from './policy-run.js';
import { recordHeard } from './record-heard.js';

const SECOND_DELIVERY_MS = 5000;

interface EndedTurn extends TurnEnd {
  time: number;
  registration: string;
  /** The time of the newest change that has been judged. */
  judged?: number;
  /** What the agent was sent back with. */
  message?: string;
}

const lastEnd = ({ agent }: PolicyRun): EndedTurn | undefined => agent.journal.last<EndedTurn>(TURN_END);
const newestChange = ({ agent }: PolicyRun): number | undefined => agent.journal.last<CallSteps>(STEPS)?.time;

function isSecondDelivery(run: PolicyRun): boolean {
  const [{ registration, time, turnEnd }, earlier] = [run.event, lastEnd(run)];
  return (
    earlier !== undefined &&
    earlier.registration !== registration &&
    time - earlier.time < SECOND_DELIVERY_MS &&
    earlier.continued === turnEnd?.continued &&
    earlier.followUps === turnEnd?.followUps &&
    (newestChange(run) ?? 0) <= earlier.time
  );
}

/** Whether a hook, ours or another, kept the agent going when it last tried to stop. */
function wasContinued(run: PolicyRun): boolean {
  const [{ continued, followUps }, earlier] = [run.event.turnEnd ?? {}, lastEnd(run)];
  return Boolean(earlier?.message ?? (continued || (followUps && followUps !== earlier?.followUps)));
}

/** What the agent left after it was sent back is looked at too, so that the person hears of it. */
const hasNews = (run: PolicyRun): boolean =>
  newestChange(run) !== lastEnd(run)?.judged || lastEnd(run)?.message !== undefined;

/** The turn's own record names its files, since the log doesn't know those that a script changed. */
function entriesOf(run: PolicyRun, gates: GateResult[]): AuditEntry[] {
  const paths = stepsSince(run.agent.journal, lastEnd(run)?.time ?? 0).flatMap(({ steps, brought }) =>
    brought ? [] : steps,
  );
  const files = new Set(paths.map(({ path }) => relativeTo(run.policy.root, path) ?? path));
  const changed = files.size > 0 ? [...files].slice(0, MAX_LOGGED_ACTIONS) : undefined;
  return auditEntries(run, gates).map((entry) => (entry.outcome === 'warn' ? entry : { ...entry, changed }));
}

/** The agent wants to stop. A denial sends it back to work. */
export async function endTurn(event: GateEvent, allRuns: PolicyRun[]): Promise<Decision> {
  const runs = allRuns.filter(isWatching);
  const repeated = runs.find(isSecondDelivery);
  // Where only the last reply is kept, that one must be whole.
  if (repeated)
    return { denial: event.host.passesOnEveryReply ? undefined : lastEnd(repeated)?.message, notices: [], gates: [] };

  const toJudge = event.turnEnd?.interrupted ? [] : runs.filter(hasNews);
  const maySendBack = !runs.some(wasContinued);
  const { message, notices } = toJudge[0]
    ? await (await import('../changes/turn-findings.lazy.js')).judgeTurn(toJudge, maySendBack)
    : { message: undefined, notices: [] };
  const gates = runs.flatMap(({ results }) => results);
  const decision = { denial: message, notices: [...gates.flatMap((result) => result.notices), ...notices], gates };
  for (const run of runs) {
    if (message) recordHeard(run, decision);
    const entries = toJudge.includes(run) ? entriesOf(run, gates) : undefined;
    const judged = toJudge.includes(run) ? newestChange(run) : lastEnd(run)?.judged;
    const ended: EndedTurn = { ...event.turnEnd, time: Date.now(), registration: event.registration, judged, message };
    run.agent.journal.add(TURN_END, ended);
    run.agent.journal.flush();
    if (entries) run.stores.log?.(run.policy, entries);
  }
  return decision;
}
