import { ourHooks, type OurHook } from '../../hosts/settings/hook-entries.js';
import { HOST_NAMES, type HostName } from '../../hosts/index.js';
import type { HookCommand } from '../../hosts/play/through-hook.js';
import { relativeTo } from '../../base/paths.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import { hostFile } from '../../hosts/settings/registration.js';
import { settingsAt, type Settings } from '../../hosts/settings/settings-file.js';
import { choices } from '../arguments/flag-values.js';

/** One host's file as it is now. */
export interface HostSetup extends Settings {
  host: HostName;
  path: string;
  /** The path for a message. */
  file: string;
  hooks: OurHook[];
}

export const shownPath = (source: PolicySource, path: string): string =>
  (source.scope === 'project' ? relativeTo(source.root, path) : undefined) ?? path;

/** A command line for a message, aimed at this policy. */
export const commandFor = (source: PolicySource, words: string): string =>
  `\`preflight ${words}${source.scope === 'user' ? ' --user' : ''}\``;

export function hostSetups(source: PolicySource, hosts: HostName[] = HOST_NAMES): HostSetup[] {
  return hosts.map((host) => {
    const path = hostFile(host, source);
    const settings = settingsAt(path);
    return { ...settings, host, path, file: shownPath(source, path), hooks: ourHooks(settings.value) };
  });
}

export const isRegistered = ({ hooks }: HostSetup): boolean => hooks.length > 0;

export type HostHook = HookCommand & { host: HostName };

/** What the host runs before a tool call. */
export function hookBeforeTools({ host, hooks }: HostSetup): HostHook | undefined {
  const entry = hooks.find(({ event }) => /^(preToolUse|BeforeTool)$/i.test(event));
  return (
    entry && { host, command: entry.command, shells: entry.hook.shell === 'powershell' ? ['PowerShell'] : undefined }
  );
}

/** The hosts in a `--host` list. Without one, all. */
export const hostsNamed = (list: string | undefined): HostName[] => [
  ...new Set(choices('host', list, HOST_NAMES) ?? HOST_NAMES),
];
