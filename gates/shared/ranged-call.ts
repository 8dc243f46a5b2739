import type { Read } from '../../engine/contract/actions.js';
import type { GateContext } from '../../engine/contract/gate.js';
import { shellWord } from '../../base/shell-word.js';

/** The call that shows these lines of a file, in the form of the tool that the agent just used. */
export function rangedCall(
  { call, host, project }: GateContext<unknown>,
  { path, named, via }: Pick<Read, 'path' | 'named' | 'via'>,
  from: number,
  to: number,
): string {
  const shown = project.show(path);
  if (call.shell === 'powershell' || /\bGet-Content\b/i.test(call.command ?? ''))
    return `Get-Content '${shown.replaceAll("'", "''")}' | Select-Object -Skip ${from - 1} -First ${to - from + 1}`;
  return (
    (via === 'tool' && host.rangedRead?.(named, from, to, call.tool)) || `sed -n '${from},${to}p' ${shellWord(shown)}`
  );
}
