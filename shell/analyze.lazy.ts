import type { Action } from '../engine/contract/actions.js';
import { runBash } from './bash/walk.js';
import { dispatch } from './dispatch.js';
import { Effects } from './effects.js';
import { LimitError, MAX_CHARACTERS, tooDeep, withinLimits } from './limits.js';
import { NotBash } from './powershell/recognize.js';
import { runPowerShell } from './powershell/walk.js';
import { Scope } from './scope.js';
import { showStream } from './streams.js';
import { OPAQUE } from './values.js';

export interface ShellCall {
  command: string;
  cwd: string;
  shell: 'bash' | 'powershell';
}

function actionsOf({ command, cwd, shell }: ShellCall, maxSteps: number): Action[] {
  const scope = new Scope(new Effects(maxSteps), cwd, dispatch);
  try {
    showStream(scope, (shell === 'bash' ? runBash(scope, command, OPAQUE) : runPowerShell(scope, command)).output);
  } catch (error) {
    if (error instanceof NotBash) return actionsOf({ command, cwd, shell: 'powershell' }, maxSteps);
    throw error;
  }
  return scope.effects.actions;
}

/** What a command line would do. Nothing is executed. */
export function analyzeCommand(call: ShellCall): Action[] {
  try {
    if (Buffer.byteLength(call.command) > MAX_CHARACTERS) throw new LimitError('the command is longer than 1 MiB');
    return withinLimits(call.command, (maxSteps) => actionsOf(call, maxSteps));
  } catch (error) {
    // A RangeError is the call stack running out.
    const limit = error instanceof RangeError ? tooDeep() : error;
    if (limit instanceof LimitError) return [{ kind: 'unknown', cause: 'limit', detail: limit.message }];
    throw error;
  }
}
