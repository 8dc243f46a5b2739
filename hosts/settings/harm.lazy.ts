import { parseJsonc } from '../../base/jsonc.js';
import { MIB, readText } from '../../base/text.js';
import type { Payload } from '../adapter.js';
import { adapters } from '../index.js';
import { fieldsOf } from '../payload.js';
import { ourHooks } from './hook-entries.js';

function settingsIn(text: string | undefined): Payload {
  const document = parseJsonc(text ?? '');
  return 'value' in document ? fieldsOf(document.value) : {};
}

const fingerprints = (settings: unknown): string[] =>
  ourHooks(settings).map(({ event, hook, group }) =>
    JSON.stringify([event, group?.matcher || '', Object.entries(hook).sort()]),
  );

/** How `text` in the host's settings at `path` would harm our hooks, if it would. The rest of the file is the agent's to change. */
export function harmToOurHooks(path: string, text: string | undefined): string | undefined {
  const before = settingsIn(readText(path, MIB).text);
  const entries = fingerprints(before);
  if (text === undefined)
    return entries.length > 0 ? "its result can't be checked beforehand, so use your edit tool" : undefined;
  const after = settingsIn(text);
  const kept = fingerprints(after);
  if (entries.some((entry) => !kept.includes(entry))) return "it would alter or drop preflight's hook entries";
  // Hosts load each other's files, so every host's switches count in each.
  const switches = Object.values(adapters).flatMap((adapter) => adapter.switches ?? []);
  return switches.some(({ isOff }) => isOff(after) && !isOff(before)) ? 'it would turn hooks off' : undefined;
}
