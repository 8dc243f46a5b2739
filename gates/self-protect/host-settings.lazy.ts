import { disablingSettings, ourHooks } from '../../hosts/settings/hook-entries.js';
import { parseJsonc } from '../../base/jsonc.js';
import { MIB, readText } from '../../base/text.js';
import type { Write } from '../../engine/contract/actions.js';
import { resultingText } from '../../engine/contract/resulting-text.js';

function settingsIn(text: string | undefined): unknown {
  const document = parseJsonc(text ?? '');
  return 'value' in document ? document.value : undefined;
}

const fingerprints = (settings: unknown): string[] =>
  ourHooks(settings).map(({ event, hook, group }) =>
    JSON.stringify([event, group?.matcher || '', Object.entries(hook).sort()]),
  );

/** How a write to the host's settings at `path` would harm our hooks, if it would. The rest of the file is the agent's to change. */
export function harmToOurHooks(path: string, write: Write): string | undefined {
  const before = settingsIn(readText(path, MIB).text);
  const entries = fingerprints(before);
  const text = write.change === 'delete' ? '' : resultingText(write);
  if (text === undefined)
    return entries.length > 0 ? "its result can't be checked beforehand, so use your edit tool" : undefined;
  const after = settingsIn(text);
  const kept = fingerprints(after);
  if (entries.some((entry) => !kept.includes(entry))) return "it would alter or drop preflight's hook entries";
  return disablingSettings(after).some((name) => !disablingSettings(before).includes(name))
    ? 'it would turn hooks off'
    : undefined;
}
