import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { globbySync } from 'globby';
import { withStarterCard } from '../../../catalog/cards/new-cards.js';
import type { HostName } from '../../../hosts/index.js';
import { joinPath } from '../../../base/paths.js';
import { errorText, MIB, readText } from '../../../base/text.js';
import type { PolicySource } from '../../../engine/policy/policy.js';
import { DEFAULT_HUB } from '../../../gates/preflight-sheet/options.js';
import { copiedPrograms, hostFile, registrationFor, type CopiedProgram } from '../../../hosts/settings/registration.js';
import { mergeRegistration } from '../../../hosts/settings/settings-edit.js';
import { CONFIG_NAME } from '../../../state/locations.js';
import { packageFile } from '../../project/project.js';
import { defaultConfig, PERSONAL_CONFIG } from './starter-files.js';
import { survey } from './survey.js';

export const DEFAULT_PRESET = 'preflight';

export interface PlannedFile {
  path: string;
  /** What the file is, for the summary. */
  role: string;
  /** The new content, given the current one. Repeated under the lock. */
  update(current: string | undefined): string;
  /** The present content is the user's, so it is kept aside before it is replaced. */
  backUp?: boolean;
  /** It gets a card for each workspace once the policy is in place. */
  isNewHub?: boolean;
}

export const presetNames = (): string[] => [DEFAULT_PRESET, ...readdirSync(packageFile('presets'))];

const shipped = (name: string): string => readFileSync(packageFile(name), 'utf8');

const ifMissing = (path: string, role: string, content: string): PlannedFile => ({
  path,
  role,
  update: (current) => current ?? content,
});

async function defaultPreset(source: PolicySource): Promise<{ config: string; others: PlannedFile[] }> {
  const found = await survey(source);
  const config = defaultConfig(found, found.hub ?? DEFAULT_HUB);
  if (found.hub) return { config, others: [] };
  // A hub without headings can't be passed, so the starter's cards go after its text.
  const update = (current: string = ''): string => withStarterCard(current);
  return {
    config,
    others: [
      { path: joinPath(source.root, DEFAULT_HUB), role: 'a starter hub: correct its cards', update, isNewHub: true },
    ],
  };
}

function shippedPreset(source: PolicySource, preset: string): { config: string; others: PlannedFile[] } {
  const extras =
    source.scope === 'user'
      ? []
      : globbySync(['**', `!${CONFIG_NAME}`], { cwd: packageFile(`presets/${preset}`), dot: true });
  return {
    config: shipped(`presets/${preset}/${CONFIG_NAME}`),
    others: extras
      .sort()
      .map((file) =>
        ifMissing(joinPath(source.root, file), `part of the ${preset} preset`, shipped(`presets/${preset}/${file}`)),
      ),
  };
}

/** An existing config stays unless a preset is asked for by name. */
async function policyFiles(source: PolicySource, preset: string | undefined): Promise<PlannedFile[]> {
  const { configFile: path } = source;
  if (!preset && (existsSync(path) || source.scope === 'user')) return [ifMissing(path, 'the policy', PERSONAL_CONFIG)];
  const name = preset ?? DEFAULT_PRESET;
  const { config, others } = name === DEFAULT_PRESET ? await defaultPreset(source) : shippedPreset(source, name);
  return [{ path, role: `the policy, from the ${name} preset`, update: () => config, backUp: true }, ...others];
}

function hostRegistration(host: HostName, source: PolicySource): PlannedFile {
  const path = hostFile(host, source);
  const update = (current: string | undefined): string => {
    try {
      return mergeRegistration(current ?? '', registrationFor(host, source));
    } catch (error) {
      throw new Error(`${path}, ${errorText(error)}. Repair it and run init again.`, { cause: error });
    }
  };
  return { path, role: `hooks for ${host}`, update };
}

function copyOf({ path, role, shipped: name }: CopiedProgram): PlannedFile {
  const text = shipped(name);
  // A checkout with CRLF line ends has the same program.
  return { path, role, update: (current) => (current?.replaceAll('\r\n', '\n') === text ? current : text) };
}

export async function planInit(
  source: PolicySource,
  hosts: HostName[],
  preset: string | undefined,
): Promise<PlannedFile[]> {
  return [
    ...(await policyFiles(source, preset)),
    ...copiedPrograms(source, hosts).map(copyOf),
    ifMissing(
      `${source.folder}/.gitignore`,
      'keeps the state out of git',
      source.scope === 'user' ? 'state/\nnode_modules/\n' : 'state/\n',
    ),
    ...hosts.map((host) => hostRegistration(host, source)),
  ];
}

/** What `update` would do, without doing it. Throws if the file can't be merged into. */
export function effectOf({ path, update }: PlannedFile): 'created' | 'updated' | 'unchanged' {
  const file = readText(path, 8 * MIB);
  if (file.problem && file.problem !== 'missing') throw new Error(`${path} ${file.cause}.`);
  return update(file.text) === file.text ? 'unchanged' : file.problem ? 'created' : 'updated';
}
