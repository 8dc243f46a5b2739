import { portablePath } from '../../base/paths.js';
import { MIB, readText } from '../../base/text.js';

const FILE_NAME = /\/preflight-heredoc-[^/]+\/v1-[0-9a-f]{32}\.sh$/;
// A command has at most 1 Mi characters, of up to three bytes each.
const MAX_FILE_BYTES = 3 * MIB;

/** The same command always gets the same file, so two deliveries of one call agree. */
export function movedCommandFile(digest: string): string {
  const { TMPDIR, TEMP, TMP, USERNAME } = process.env;
  const temporary = portablePath(TMPDIR || TEMP || TMP || '/tmp').replace(/\/$/, '');
  return `${temporary}/preflight-heredoc-${process.getuid?.() ?? USERNAME ?? 'user'}/v1-${digest.slice(0, 32)}.sh`;
}

export const sourceCommand = (file: string): string => `source '${file.replaceAll("'", "'\\''")}'`;

/** After a rewritten call, the host reports `source '<file>'`. This gives back what the agent typed. */
export function originalCommand(command: string): string {
  if (!command.startsWith("source '")) return command;
  const file = command.slice("source '".length, -1).replaceAll("'\\''", "'");
  if (!FILE_NAME.test(file) || sourceCommand(file) !== command) return command;
  return readText(file, MAX_FILE_BYTES).text ?? command;
}
