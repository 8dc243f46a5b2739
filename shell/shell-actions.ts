import type { Action } from '../engine/contract/actions.js';
import type { ShellCall } from './analyze.lazy.js';
import { plainActions } from './plain-command.js';

/** What a command line would do. The parser is loaded only for a line that needs it. */
export async function shellActions(call: ShellCall): Promise<Action[]> {
  return (
    (call.shell === 'bash' && plainActions(call.command, call.cwd)) ||
    (await import('./analyze.lazy.js')).analyzeInWorkspace(call)
  );
}
