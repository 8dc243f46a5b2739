import { once } from 'node:events';
import { AuditReader, type AuditPlace } from '../../../state/audit-reader.js';
import { OUTCOMES, type AuditRecord } from '../../../state/audit-record.js';
import { defineCommand, type ExitCode } from '../../command.js';
import { parseLimit } from '../../arguments/flag-values.js';
import { parseSince, SCOPE_FLAGS, scopeTest, verdictTest } from './filter.js';
import { count, skippedNote } from '../../output/format.js';
import { follow, tail, type Reading } from './tail.js';
import { jsonView, tableView, type View } from './views.js';
import { requirePolicy, USER_FLAG } from '../../project/project.js';
import { print, printError } from '../../output/terminal.js';

const TABLE_ROWS = 50;

/** Prints while it reads, so the log's size doesn't matter. */
async function printAll(place: AuditPlace, since: number | undefined, view: View<AuditRecord>): Promise<Reading> {
  let badLines = 0;
  const reader = new AuditReader(place, { since, onBadLine: () => badLines++ });
  for (const record of view.items(reader.unread())) {
    view.show([record]);
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
  return { reader, badLines };
}

export default defineCommand({
  summary: 'Show what agents tried and what came of it.',
  flags: {
    ...SCOPE_FLAGS,
    outcome: { value: 'X', help: `only these, with commas between: ${OUTCOMES.join(', ')}` },
    gate: { value: 'ID', help: 'only calls that this gate had a say on' },
    source: { value: 'X', help: 'only agent or probe' },
    limit: { value: 'N', help: `only the latest N, or "all" (default: ${TABLE_ROWS} calls; with --json, all)` },
    all: { help: 'show session starts, compactions and switching on too' },
    follow: { help: 'keep showing new calls until Ctrl+C' },
    json: { help: 'print one record a line, as logged' },
    ...USER_FLAG,
  },
  async run(flags) {
    const since = parseSince(flags.since);
    const limit = parseLimit(flags.limit, flags.json ? Infinity : TABLE_ROWS);
    const tests = [scopeTest(flags), verdictTest(flags)] as const;
    const place = await requirePolicy(flags);

    const finish = <Item>(view: View<Item>, { reader, badLines }: Reading): ExitCode | Promise<never> => {
      if (badLines > 0) printError(skippedNote(badLines));
      return flags.follow ? follow(reader, view) : 0;
    };
    if (flags.json) {
      const view = jsonView(...tests);
      if (limit === Infinity) return finish(view, await printAll(place, since, view));
      const latest = tail(place, since, limit, () => view);
      view.show(latest.items);
      return finish(view, latest);
    }
    const latest = tail(place, since, limit, () => tableView(...tests));
    latest.view.show(latest.items);
    if (flags.follow) printError('Waiting for calls. Ctrl+C stops.');
    else if (latest.items.length === 0) print('No logged call matches.');
    else if (latest.more && !flags.limit)
      printError(`These are the latest ${count(limit)} calls. --limit N or --limit all shows more.`);
    return finish(latest.view, latest);
  },
});
