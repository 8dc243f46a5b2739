import { isDeepStrictEqual } from 'node:util';
import { ourHooks, type OurHook } from '../../../hosts/settings/hook-entries.js';
import type { Payload, Registration } from '../../../hosts/adapter.js';
import { fieldsOf } from '../../../hosts/payload.js';
import { addHooks, readSettings, removeHooks, withValue } from '../../../hosts/settings/settings-edit.js';
import type { Backup } from './backups.js';

const settingsIn = (text: string): Payload => fieldsOf(readSettings(text).value);

/** The hook alone, in a copy of its matcher group if it has one. */
const entryOf = ({ hook, group }: OurHook): Payload => (group ? { ...group, hooks: [hook] } : hook);

/** Our entries exactly as the file has them, hand-tuned values included. */
function ourEntries(text: string): Registration['hooks'] {
  const entries: Registration['hooks'] = {};
  for (const hook of ourHooks(settingsIn(text))) (entries[hook.event] ??= []).push(entryOf(hook));
  return entries;
}

export function withoutOurEntries(text: string): string {
  const result = removeHooks(text);
  const { version, hooks } = settingsIn(result);
  // A file with a version is Cursor's or Copilot's, which holds nothing but hooks and needs the key.
  return result !== text && version !== undefined && hooks === undefined ? withValue(result, ['hooks'], {}) : result;
}

/** `exact`: the file is again what it was, byte for byte. `merged`: others' changes since are kept. */
export function withOurEntries(
  current: string | undefined,
  { before, after }: Backup,
): { text: string; how: 'exact' | 'merged' | 'unchanged' } {
  if (current === after) return { text: before, how: 'exact' };
  const hooks = ourEntries(before);
  if (current !== undefined && isDeepStrictEqual(ourEntries(current), hooks))
    return { text: current, how: 'unchanged' };
  const { version } = settingsIn(before);
  return {
    text: addHooks(removeHooks(current ?? ''), { ...(version !== undefined && { version }), hooks }),
    how: 'merged',
  };
}
