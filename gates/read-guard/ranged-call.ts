import type { Read } from '../../engine/contract/actions.js';
import type { Call } from '../../engine/contract/gate.js';

export const shellWord = (text: string): string =>
  /^[\w./][\w./:@+-]*$/.test(text) ? text : `'${text.replace(/^-/, './-').replaceAll("'", "'\\''")}'`;

/** The call that shows `count` lines from line `from`, in the form of the tool that the agent just used. */
export function rangedCall(call: Call, read: Read, shown: string, from: number, count: number): string {
  const to = from + count - 1;
  if (call.shell === 'powershell' || /\bGet-Content\b/i.test(call.command ?? '')) {
    return `Get-Content '${shown.replaceAll("'", "''")}' | Select-Object -Skip ${from - 1} -First ${count}`;
  }
  if (read.via === 'shell' || call.host === 'codex') return `sed -n '${from},${to}p' ${shellWord(shown)}`;
  const path = read.named;
  if (call.host === 'gemini') return `read_file ${JSON.stringify({ file_path: path, start_line: from, end_line: to })}`;
  if (call.host !== 'copilot') return `Read ${JSON.stringify({ file_path: path, offset: from, limit: count })}`;
  // Copilot in VS Code has other tools than its command line.
  if (call.tool === 'read_file') return `read_file ${JSON.stringify({ filePath: path, startLine: from, endLine: to })}`;
  return `view ${JSON.stringify({ path, view_range: [from, to] })}`;
}
