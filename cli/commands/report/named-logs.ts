import { realPath, resolvePath, statOf } from '../../../base/paths.js';
import { dayFilesIn, type DayFile } from '../../../state/audit-reader/day-files.js';
import { linesOf } from '../../../state/audit-reader/lines.js';
import { parseRecord } from '../../../state/audit-reader/parse.js';
import { auditFolder } from '../../../state/audit-record.js';
import { DEFAULT_STATE_DIR } from '../../../state/locations.js';
import { sharedLog } from '../../../state/shared-log.js';
import { UsageError } from '../../command.js';
import { workingFolder } from '../../project/project.js';

function holdsRecords(path: string, size: number): boolean {
  for (const { text } of linesOf(path, 0, size)) if (parseRecord(text)) return true;
  return false;
}

function filesAt(named: string, path: string): DayFile[] {
  const stats = statOf(path);
  if (!stats) throw new UsageError(`${named} does not exist.`);
  if (stats.isDirectory()) {
    const folders = [path, auditFolder(path), auditFolder(sharedLog(`${path}/${DEFAULT_STATE_DIR}`).stateDir)];
    const found = folders.map((folder) => dayFilesIn(folder, `${folder}/`)).find((files) => files.length > 0);
    if (found) return found;
    throw new UsageError(
      `${named} holds no log: no file such as 2027-01-15.jsonl. Name an audit folder, or the files in this one.`,
    );
  }
  if (!stats.isFile()) throw new UsageError(`${named} is no file or folder. Save the output to a file first.`);
  if (stats.size > 0 && !holdsRecords(path, stats.size))
    throw new UsageError(`${named} holds no log records. Make it with \`preflight log --json\`, and save it as UTF-8.`);
  return [{ path, id: path, endsAt: Infinity, size: stats.size }];
}

/** The files of each log that `--logs` names: an audit folder, a checkout, or what `log --json` printed. */
export function namedLogs(names: string[]): DayFile[][] {
  const byPath = new Map(names.map((named) => [realPath(resolvePath(workingFolder(), named)), named]));
  const logs = [...byPath].map(([path, named]) => filesAt(named, path).map((file) => ({ ...file, log: path })));
  return [...new Map(logs.map((files) => [files[0]?.path, files])).values()];
}
