import { ancestors, baseName, joinPath, parentFolder, relativeTo, statOf } from '../../../base/paths.js';
import { errorText, readText } from '../../../base/text.js';
import { compilePolicy } from '../../../engine/policy/load-policy.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { MAX_CONFIG_BYTES, projectSource } from '../../../engine/policy/source.js';
import { builtIns } from '../../../hosts/built-ins.js';
import { CONFIG_NAME } from '../../../state/locations.js';
import { UsageError } from '../../command.js';
import type { BaseFiles } from './base-files.js';

/** Unlike a hook, this never falls back on an earlier config. It throws the fault. */
export async function policyOnDisk(root: string): Promise<Policy> {
  const source = projectSource(root);
  const file = readText(source.configFile, MAX_CONFIG_BYTES);
  if (file.problem) throw new Error(`${CONFIG_NAME} ${file.cause}.`);
  return compilePolicy(source, file.text, { builtIns });
}

async function policyAtBase(root: string, base: BaseFiles): Promise<Policy> {
  const source = projectSource(root);
  const configFile = base.copyPolicy(source.configFile);
  const text = readText(configFile, MAX_CONFIG_BYTES).text ?? '';
  const policy = await compilePolicy({ ...source, configFile }, text, { builtIns, findExtended: base.findExtended });
  return { ...policy, stateDir: base.originalOf(policy.stateDir) };
}

/** The policy of a project, and those of the folders in it that have their own. */
export class Policies {
  private readonly byFolder = new Map<string, Policy>();

  private constructor(
    readonly home: Policy,
    private readonly base: BaseFiles | undefined,
    readonly notes: string[],
  ) {
    this.notes.push(...home.warnings);
  }

  get isOfBase(): boolean {
    return this.base !== undefined;
  }

  static async onDisk(root: string, notes: string[] = []): Promise<Policies> {
    const home = await policyOnDisk(root).catch((error) => Promise.reject(new UsageError(errorText(error))));
    return new Policies(home, undefined, notes);
  }

  /** The base's, so that a change can't weaken its own check. A change that brings or repairs the policy has to use its own. */
  static async atBase(root: string, base: BaseFiles, ref: string): Promise<Policies> {
    if (!base.has(joinPath(root, CONFIG_NAME)))
      return Policies.onDisk(root, [`${ref} has no policy, so this change is checked with its own.`]);
    try {
      return new Policies(await policyAtBase(root, base), base, []);
    } catch (error) {
      return Policies.onDisk(root, [
        `The policy of ${ref} is broken, so this change is checked with its own. ${errorText(error)}`,
      ]);
    }
  }

  private async ownPolicy(folder: string): Promise<Policy | undefined> {
    const configFile = joinPath(folder, CONFIG_NAME);
    if (!(this.base ? this.base.has(configFile) : statOf(configFile))) return undefined;
    try {
      return await (this.base ? policyAtBase(folder, this.base) : policyOnDisk(folder));
    } catch (error) {
      this.notes.push(
        `The policy in ${relativeTo(this.home.root, folder)} is broken, so the one above it applies. ${errorText(error)}`,
      );
      return undefined;
    }
  }

  /** The policy that governs a file. A folder's own config is a matter for the policy above it. */
  async of(path: string): Promise<Policy> {
    const start = parentFolder(baseName(path) === CONFIG_NAME ? parentFolder(path) : path);
    const folders = ancestors(start).filter((folder) => (relativeTo(this.home.root, folder) ?? '.') !== '.');
    let policy = this.home;
    for (const folder of folders.reverse()) {
      policy = this.byFolder.get(folder) ?? (await this.ownPolicy(folder)) ?? policy;
      this.byFolder.set(folder, policy);
    }
    return policy;
  }
}
