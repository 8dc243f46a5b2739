import { AuditReader, type AuditPlace } from '../../../state/audit-reader.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { UsageError, type ExitCode } from '../../command.js';
import { requirePolicy } from '../../project/project.js';
import { shownPath } from '../../project/registrations.js';
import { paint, plain, print, printJson } from '../../output/terminal.js';
import { reviewFiles, type ReviewFiles } from './review-command.js';
import { RouteEvidence, type RouteCheck } from './route-evidence.js';

const OUTPUT_VERSION = 1;
const COLOURS = { yes: 'green', no: 'red', unknown: 'yellow' } as const;

const conversationOf = (record: AuditRecord): string => record.parent ?? record.session;
const isAgentCall = ({ source, tool }: AuditRecord): boolean => source === 'agent' && Boolean(tool);

/** The session whose id is or starts with `wanted`, or else the last one to use a tool. */
function chooseSession(place: AuditPlace, wanted: string | undefined): string | undefined {
  const fitting = new Set<string>();
  let latest: string | undefined;
  for (const record of new AuditReader(place).unread()) {
    if (isAgentCall(record) && record.session.startsWith(wanted ?? '')) fitting.add((latest = conversationOf(record)));
  }
  if (wanted === undefined) return latest;
  if (fitting.has(wanted)) return wanted;
  if (fitting.size === 1) return latest;
  throw new UsageError(
    `${fitting.size === 0 ? 'No session' : 'More than one session'} in the log has an id that starts with "${wanted}".`,
  );
}

/** A subagent's calls count as its parent's. The switch belongs to no session, so its records during this one count too. */
function recordsOf(place: AuditPlace, session: string | undefined): AuditRecord[] {
  const records: AuditRecord[] = [];
  for (const record of new AuditReader(place).unread()) {
    const own = record.source === 'agent' && conversationOf(record) === session;
    if (own || (records.length > 0 && record.phase === 'switch')) records.push(record);
  }
  return records.slice(0, records.findLastIndex(({ phase }) => phase !== 'switch') + 1);
}

/** The reviews that the session ran. If it ran none, those that it should have. */
function reviewsOf(root: string, records: AuditRecord[], allowedCommands: string[]): ReviewFiles[] {
  const found = (commands: string[]): ReviewFiles[] => [
    ...new Map(
      commands.flatMap((command) => reviewFiles(command, root) ?? []).map((files) => [JSON.stringify(files), files]),
    ).values(),
  ];
  const ran = found(records.filter(({ outcome }) => outcome !== 'deny').map(({ command }) => command ?? ''));
  return ran.length > 0 ? ran : found(allowedCommands);
}

function verdictOf(checks: RouteCheck[]): 'followed' | 'not followed' | 'not proven' {
  if (checks.some(({ status }) => status === 'no')) return 'not followed';
  return checks.every(({ status }) => status === 'yes') ? 'followed' : 'not proven';
}

/** `preflight report --route`: whether a session had the program read the document, and read only the report itself. */
export async function reportRoute(flags: { json?: boolean; session?: string }): Promise<ExitCode> {
  const policy = await requirePolicy();
  const allowedCommands = (policy.gates.route?.options.commands ?? []) as string[];
  const session = chooseSession(policy, flags.session);
  const records = recordsOf(policy, session);
  const reviews = reviewsOf(policy.root, records, allowedCommands).map((files) => ({
    document: shownPath(policy, files.document),
    report: shownPath(policy, files.report),
    checks: new RouteEvidence(policy.root, files, records).checks(),
  }));
  if (reviews.length === 0) {
    throw new UsageError(
      'Neither the session nor the "route" gate has a "preflight review FILE --out REPORT" command. See preflight init --preset route.',
    );
  }
  const verdict = verdictOf(reviews.flatMap(({ checks }) => checks));
  if (flags.json) {
    const followed = verdict === 'followed';
    printJson({ version: OUTPUT_VERSION, session: session ?? null, followed, verdict, reviews });
  } else {
    print(
      paint('bold', `Route ${verdict}`) + plain(session ? ` in session ${session}` : ': the log has no tool calls'),
    );
    for (const { document, report, checks } of reviews) {
      print(`\n${plain(`${document} -> ${report}`)}`);
      for (const { check, status, detail } of checks) {
        print(
          `  ${paint(COLOURS[status], status.padEnd(7))}  ${check.replaceAll('-', ' ').padEnd(21)}  ${plain(detail)}`,
        );
      }
    }
  }
  return verdict === 'followed' ? 0 : 1;
}
