import { resolve } from 'node:path';
import { AuditReader, type AuditPlace } from '../../../state/audit-reader.js';
import type { DayFile } from '../../../state/audit-reader/day-files.js';
import { replaceFile } from '../../../state/files.js';
import { defineCommand, JSON_FLAG, UsageError, type ExitCode, type FlagValues } from '../../command.js';
import { parseSince, SCOPE_FLAGS, scopeTest } from '../log/filter.js';
import { counted, logName, skippedNote } from '../../output/format.js';
import { withProgress } from '../../output/progress.js';
import { requirePolicy, USER_FLAG } from '../../project/project.js';
import { namedLogs } from './named-logs.js';
import { summarize, type Report } from './summarize.js';
import { reportText } from './text.js';
import { reportRoute } from '../review/report-route.js';
import { plain, print, printError, printJson } from '../../output/terminal.js';

// These keep the page to a few megabytes.
const TIMELINE_CAPS = { sessions: 200, entries: 100 };
const ONE_SESSION_CAPS = { sessions: 20, entries: 1000 };

type ReportFlags = FlagValues<typeof SCOPE_FLAGS & typeof USER_FLAG> & { logs?: string[] };

async function logToRead({ logs, user }: ReportFlags): Promise<{ place: AuditPlace | DayFile[][]; project: string }> {
  if (logs && user) throw new UsageError('Give either --logs or --user, not both.');
  if (logs) {
    const place = namedLogs(logs);
    return { place, project: counted(place.length, 'log') };
  }
  const policy = await requirePolicy({ user });
  return { place: policy, project: logName(policy) };
}

async function makeReport(flags: ReportFlags): Promise<Report> {
  const { place, project } = await logToRead(flags);
  const since = parseSince(flags.since);
  const keep = scopeTest({ ...flags, source: 'agent' });
  const now = new Date();
  let skippedLines = 0;
  const summary = await withProgress('Reading the log', (onProgress) => {
    const reader = new AuditReader(place, { since, onProgress, onBadLine: () => skippedLines++ });
    return summarize(reader.unread(), keep, flags.session ? ONE_SESSION_CAPS : TIMELINE_CAPS, now.getTime());
  });
  const filters = (['since', 'session', 'host'] as const).flatMap((name) =>
    flags[name] ? [`--${name} ${flags[name]}`] : [],
  );
  return { v: 1, project, madeAt: now.toISOString(), filters, skippedLines, ...summary };
}

async function writePage(file: string, report: Report): Promise<void> {
  const { reportPage } = await import('./report-page.lazy.js');
  const page = reportPage(report);
  try {
    replaceFile(resolve(file), page);
  } catch (cause) {
    throw new UsageError(`The page can't be written to "${file}" (${(cause as NodeJS.ErrnoException).code}).`, {
      cause,
    });
  }
}

export default defineCommand({
  summary: 'Sum up the audit log: what was denied, what came of it, and what got past.',
  flags: {
    html: { value: 'FILE', help: 'write one self-contained page' },
    logs: {
      value: 'PATH...',
      many: true,
      help: "read these audit folders, or files of `log --json`, instead of this project's log",
    },
    route: { help: 'instead, check that a session kept to the document review route' },
    ...SCOPE_FLAGS,
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags): Promise<ExitCode> {
    if (flags.route) {
      const other = (['html', 'since', 'host', 'user', 'logs'] as const).find((name) => flags[name] !== undefined);
      if (other) throw new UsageError(`--route goes with --session and --json, not with --${other}.`);
      return reportRoute(flags);
    }
    if (flags.html === '') throw new UsageError('--html takes the name of the file to write, such as report.html.');
    const report = await makeReport(flags);
    if (flags.html) await writePage(flags.html, report);
    if (flags.json) printJson(report);
    else print(flags.html ? `Wrote ${plain(flags.html)}.` : reportText(report));
    if (report.skippedLines > 0 && !flags.json) printError(skippedNote(report.skippedLines));
    return 0;
  },
});
