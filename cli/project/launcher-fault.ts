import { compileFunction } from 'node:vm';
import { MIB, readText } from '../../base/text.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import { launcherPath } from '../../hosts/settings/registration.js';
import { commandFor, shownPath } from './registrations.js';

function damageIn(text: string): string | undefined {
  if (text.trim() === '') return 'is empty';
  if (/^<{7} /m.test(text)) return 'has a merge conflict';
  try {
    compileFunction(text);
    return undefined;
  } catch {
    return 'is not valid JavaScript';
  }
}

/** Why the launcher can't run, if it can't. Nothing in it is run to find out. */
export function launcherFault(source: PolicySource): { isMissing: boolean; message: string; fix: string } | undefined {
  const path = launcherPath(source);
  const launcher = readText(path, MIB);
  const cause = launcher.problem ? launcher.cause : damageIn(launcher.text);
  if (!cause) return undefined;
  const isMissing = launcher.problem === 'missing';
  const sparse = isMissing && source.scope === 'project' ? ' In a sparse checkout, add .preflight to it instead.' : '';
  return {
    isMissing,
    message: `The launcher ${shownPath(source, path)} ${cause}, so no gate is checking any agent.`,
    fix: `Run ${commandFor(source, 'init')}, which writes it anew and keeps the policy.${sparse}`,
  };
}
