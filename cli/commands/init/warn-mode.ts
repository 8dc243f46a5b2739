import { findNodeAtLocation } from 'jsonc-parser';
import { errorText } from '../../../base/text.js';
import { readSettings, withValue } from '../../../hosts/settings/settings-edit.js';
import type { PlannedFile } from './plan.js';

/** The key goes above `gates`, where a reader will see it. All else stays as it was typed. */
function inWarnMode(text: string): string {
  const { tree } = readSettings(text);
  const gates = findNodeAtLocation(tree, ['gates'])?.parent;
  if (!gates || findNodeAtLocation(tree, ['mode'])) return withValue(text, ['mode'], 'warn');
  const before = text.slice(0, gates.offset);
  return `${before}"mode": "warn",${/\r?\n[ \t]*$/.exec(before)?.[0] ?? ' '}${text.slice(gates.offset)}`;
}

/** The same plan, with the top-level `"mode": "warn"` in the policy, whether that is new or was there. */
export const withWarnMode = (plan: PlannedFile[], configFile: string): PlannedFile[] =>
  plan.map((file) => {
    const update = (current: string | undefined): string => {
      try {
        return inWarnMode(file.update(current));
      } catch (error) {
        throw new Error(`${configFile}, ${errorText(error)}. Repair it and run init again.`, { cause: error });
      }
    };
    return file.path === configFile ? { ...file, role: `${file.role}, in warn mode`, update } : file;
  });
