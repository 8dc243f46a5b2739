import { adapters } from '../index.js';
import { fieldsOf } from '../payload.js';
import { ourHooks } from './hook-entries.js';
import { parseSettings, settingsAt } from './settings-file.js';

// Every switch that stops hooks has this in its name.
const NAMES_A_SWITCH = /hooks|hookFiles|PREFLIGHT_PROBE/i;

const fingerprints = (settings: unknown): string[] =>
  ourHooks(settings).map(({ event, hook, group }) =>
    JSON.stringify([event, group?.matcher || '', Object.entries(hook).sort()]),
  );

/** How `text` in the host's settings at `path` would harm our hooks, if it would. The rest of the file is the agent's to change. */
export function harmToOurHooks(path: string, text: string | undefined, command: string = ''): string | undefined {
  const old = settingsAt(path);
  const before = fieldsOf(old.value);
  const entries = fingerprints(before);
  if (text === undefined) {
    const words = command.replace(/\S*\.(json|toml)\b/gi, '');
    const mayHarm = entries.length > 0 || NAMES_A_SWITCH.test(words);
    return mayHarm ? "its result can't be checked beforehand, so use your edit tool" : undefined;
  }
  const { value, fault } = parseSettings(path, text);
  const after = fieldsOf(value);
  const kept = fingerprints(after);
  if (entries.some((entry) => !kept.includes(entry))) return "it would alter or drop preflight's hook entries";
  // The host's parser may take what ours doesn't.
  if (fault && !old.fault && NAMES_A_SWITCH.test(text)) return `the file could no longer be read${fault}`;
  // Hosts load each other's files, so every host's switches count in each.
  const switches = Object.values(adapters).flatMap((adapter) => adapter.switches ?? []);
  return switches.some(({ isOff }) => isOff(after) && !isOff(before)) ? 'it would turn hooks off' : undefined;
}
