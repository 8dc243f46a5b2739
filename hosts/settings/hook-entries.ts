import { isRecord, type JsonPath } from '../../base/jsonc.js';
import { HOST_NAMES } from '../index.js';

/** A hook in a host's settings that runs our launcher. */
export interface OurHook {
  event: string;
  /** Where it is in the file. */
  path: JsonPath;
  command: string;
  hook: Record<string, unknown>;
  /** The matcher group around it, in the hosts that have them. */
  group?: Record<string, unknown>;
}

// Node, the launcher and a host's name, and nothing after: a team's own script that also calls the launcher is theirs.
const OUR_COMMAND = new RegExp(String.raw`^node\s.*preflight[\\/]hook\.cjs.*\s(?:${HOST_NAMES.join('|')})$`);

/** The keys under which hosts take a hook's line, the one that counts on this system first. */
export const LINE_KEYS =
  process.platform === 'win32'
    ? ['commandWindows', 'powershell', 'command', 'bash']
    : ['command', 'bash', 'commandWindows', 'powershell'];

const lineOf = (hook: Record<string, unknown>): unknown => LINE_KEYS.map((key) => hook[key]).find(Boolean);

const listAt = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** `settings` is the parsed content of any host's file. */
export function ourHooks(settings: unknown): OurHook[] {
  const events = isRecord(settings) && isRecord(settings.hooks) ? settings.hooks : {};
  const own = (event: string, path: JsonPath, hook: unknown, group?: Record<string, unknown>): OurHook[] => {
    const command = isRecord(hook) && lineOf(hook);
    return isRecord(hook) && typeof command === 'string' && OUR_COMMAND.test(command.trim())
      ? [{ event, path, command, hook, group }]
      : [];
  };
  return Object.entries(events).flatMap(([event, entries]) =>
    listAt(entries).flatMap((entry, index) =>
      isRecord(entry) && Array.isArray(entry.hooks)
        ? entry.hooks.flatMap((hook, inner) => own(event, ['hooks', event, index, 'hooks', inner], hook, entry))
        : own(event, ['hooks', event, index], entry),
    ),
  );
}
