import type { Action } from '../engine/contract/actions.js';
import { runBash } from './bash/walk.js';
import { dispatch } from './dispatch.js';
import { Effects, type Survey } from './effects.js';
import { ExpansionError, LimitError, MAX_CHARACTERS, tooDeep, withinLimits } from './limits.js';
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

function effectsOf({ command, cwd, shell }: ShellCall, maxSteps: number, survey: Survey): Effects {
  const scope = new Scope(new Effects(maxSteps, survey), cwd, dispatch);
  try {
    showStream(scope, (shell === 'bash' ? runBash(scope, command, OPAQUE) : runPowerShell(scope, command)).output);
  } catch (error) {
    if (error instanceof NotBash) return effectsOf({ command, cwd, shell: 'powershell' }, maxSteps, survey);
    throw error;
  }
  return scope.effects;
}

/** A line that expands past a limit is looked at again in outline. Its actions then start with that limit. */
function examine(call: ShellCall, survey: Survey): Pick<Effects, 'actions'> & Partial<Effects> {
  try {
    if (Buffer.byteLength(call.command) > MAX_CHARACTERS) throw new LimitError('the command is longer than 1 MiB');
    return withinLimits(call.command, (maxSteps) => effectsOf(call, maxSteps, survey));
  } catch (error) {
    // A RangeError is the call stack running out.
    const limit = error instanceof RangeError ? tooDeep() : error;
    if (!(limit instanceof LimitError)) throw error;
    const outline =
      limit instanceof ExpansionError && !survey.inOutline ? examine(call, { ...survey, inOutline: true }).actions : [];
    const isWhole = !outline.some((action) => action.kind === 'unknown' && action.cause === 'limit');
    return { actions: [{ kind: 'unknown', cause: 'limit', detail: limit.message }, ...(isWhole ? outline : [])] };
  }
}

/** What a command line would do, apart from its work in packages that it picks by name. Nothing is executed. */
export const analyzeCommand = (call: ShellCall): Action[] => examine(call, {}).actions;

/** Listing a workspace's packages takes libraries, so only a line that needs them is examined again with those. */
export async function analyzeInWorkspace(call: ShellCall): Promise<Action[]> {
  const { actions, needsPackages } = examine(call, {});
  if (!needsPackages) return actions;
  return examine(call, { packagesAround: (await import('./packages.lazy.js')).packagesAround }).actions;
}
