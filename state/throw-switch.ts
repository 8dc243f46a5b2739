import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorText } from '../base/text.js';
import { ensureIgnoredFolder, replaceFile, writeInPlace } from './files.js';

export interface ThrownSwitch {
  file: string;
  isTeams: boolean;
  /** Set if the text could not be written. */
  emptyBecause?: string;
}

/** Why `write` failed, if it did. */
function faultOf(write: () => void): string | undefined {
  try {
    return void write();
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? errorText(error);
  }
}

/** Creates HOOKS_OFF in or under `folder`. It is for emergencies, so it makes do with whatever a full disk still allows. */
export function throwSwitch(folder: string, text: string, forTeam: boolean): ThrownSwitch {
  const teams = `${folder}/HOOKS_OFF`;
  let fault: string | undefined;
  for (const file of forTeam ? [teams] : [`${folder}/state/HOOKS_OFF`, teams]) {
    const thrown = { file, isTeams: file === teams };
    if (!thrown.isTeams) faultOf(() => ensureIgnoredFolder(dirname(file)));
    if (!faultOf(() => replaceFile(file, text))) return thrown;
    // The caches are rebuilt on need, and their room may be all that there is.
    faultOf(() => rmSync(`${folder}/state/cache`, { recursive: true }));
    fault = faultOf(() => writeInPlace(file, text));
    if (!fault) return thrown;
    // An empty file needs no block of the disk.
    if (!faultOf(() => writeInPlace(file, ''))) return { ...thrown, emptyBecause: fault };
  }
  throw new Error(
    `The hooks are still on: no file can be made in ${folder} (${fault}). Restart the agent with HOOKS_OFF=1 in its environment.`,
  );
}
