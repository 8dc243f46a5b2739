import { resolve } from 'node:path';
import type { Policy } from '../../../engine/policy/policy.js';
import { AuditReader } from '../../../state/audit-reader.js';
import { replaceFile } from '../../../state/files.js';
import { defineCommand, JSON_FLAG, UsageError, type ExitCode, type FlagValues } from '../../command.js';
import { parseSince, SCOPE_FLAGS, scopeTest } from '../log/filter.js';
import { logName, skippedNote } from '../../output/format.js';
import { withProgress } from '../../output/progress.js';
import { requirePolicy, USER_FLAG } from '../../project/project.js';
import { summarize, type Report } from './summarize.js';
import { reportText } from './text.js';
import { reportRoute } from '../review/report-route.js';
import { plain, print, printError, printJson } from '../../output/terminal.js';

// These keep the page to a few megabytes.
const TIMELINE_CAPS = { sessions: 200, entries: 100 };
const ONE_SESSION_CAPS = { sessions: 20, entries: 1000 };

async function makeReport(place: Policy, flags: FlagValues<typeof SCOPE_FLAGS>): Promise<Report> {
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
  return { v: 1, project: logName(place), madeAt: now.toISOString(), filters, skippedLines, ...summary };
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
    route: { help: 'instead, check that a session kept to the document review route' },
    ...SCOPE_FLAGS,
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags): Promise<ExitCode> {
    if (flags.route) {
      const other = (['html', 'since', 'host', 'user'] as const).find((name) => flags[name] !== undefined);
      if (other) throw new UsageError(`--route goes with --session and --json, not with --${other}.`);
      return reportRoute(flags);
    }
    if (flags.html === '') throw new UsageError('--html takes the name of the file to write, such as report.html.');
    const report = await makeReport(await requirePolicy(flags), flags);
    if (flags.html) await writePage(flags.html, report);
    if (flags.json) printJson(report);
    else print(flags.html ? `Wrote ${plain(flags.html)}.` : reportText(report));
    if (report.skippedLines > 0 && !flags.json) printError(skippedNote(report.skippedLines));
    return 0;
  },
});
