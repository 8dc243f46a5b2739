import { errorText } from '../../../base/text.js';
import { AuditReader } from '../../../state/audit-reader.js';
import { defineCommand, JSON_FLAG, UsageError } from '../../command.js';
import { batches } from './batches.js';
import { Cursor } from './cursor.js';
import { logsEndpoint, publicUrl } from './endpoint.js';
import { count, counted, logName, skippedNote } from '../../output/format.js';
import { withProgress } from '../../output/progress.js';
import { requirePolicy, USER_FLAG } from '../../project/project.js';
import { print, printError, printJson } from '../../output/terminal.js';

const BATCH_SIZE = 500;

interface Result {
  url: string;
  sent: number;
  /** Sent, but refused one by one in a batch that the collector took. OTLP forbids sending these again. */
  rejected: number;
  skippedLines: number;
  warnings: string[];
  error: string | null;
}

function tell({ url, sent, rejected, skippedLines, warnings, error }: Result): void {
  if (sent > 0) print(`Sent ${counted(sent, 'record')} to ${url}.`);
  else if (!error) print(`Nothing new to send to ${url}.`);
  if (skippedLines > 0) printError(skippedNote(skippedLines));
  for (const warning of warnings) printError(warning);
  if (rejected > 0)
    printError(
      `The collector rejected ${count(rejected)} of them. They stay in the log; --from-start sends all of it again.`,
    );
  if (error)
    printError(
      `Export to ${url} stopped. ${error}\nNothing is lost: the next export goes on after the last batch that was accepted.`,
    );
}

export default defineCommand({
  summary: 'Send the audit log to an OpenTelemetry collector, going on from the last export.',
  flags: {
    otlp: {
      value: 'URL',
      help: "the collector's OTLP/HTTP address, with or without /v1/logs (default: from OTEL_EXPORTER_OTLP_ENDPOINT)",
    },
    batch: { value: 'N', help: `records in a request at most (default ${BATCH_SIZE})` },
    'from-start': { help: 'send the whole log, even what this collector already has' },
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags) {
    const endpoint = logsEndpoint(flags.otlp);
    const size = Number(flags.batch ?? BATCH_SIZE);
    if (!Number.isInteger(size) || size < 1)
      throw new UsageError(`--batch takes a whole number above 0, not "${flags.batch}".`);
    const place = await requirePolicy(flags);
    const cursor = new Cursor(place.stateDir, endpoint);
    const start = flags['from-start'] ? {} : cursor.positions();

    const url = publicUrl(endpoint);
    const result: Result = { url, sent: 0, rejected: 0, skippedLines: 0, warnings: [], error: null };
    const { openCollector } = await import('./otlp.lazy.js');
    const collector = await openCollector(endpoint, logName(place), {
      onWarning: (warning) => void (result.warnings.includes(warning) || result.warnings.push(warning)),
      onWait: printError,
    });
    try {
      await withProgress('Sending', async (onProgress) => {
        const reader = new AuditReader(place, { onProgress, onBadLine: () => result.skippedLines++ }, start);
        for (const batch of batches(reader.unread(), size)) {
          result.rejected += await collector.send(batch);
          result.sent += batch.length;
          await cursor.save(reader.positions);
        }
      });
    } catch (error) {
      result.error = errorText(error);
    } finally {
      collector.close();
    }
    if (flags.json) printJson(result);
    else tell(result);
    return result.error || result.rejected > 0 ? 1 : 0;
  },
});
