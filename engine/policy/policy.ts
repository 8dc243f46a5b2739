import { matchesGlobs, type GlobSet } from '../../base/globs.js';
import type { PathTable } from '../../base/path-table.js';
import type { PlacedAction } from '../contract/actions.js';
import type { Gate, GateTraits, Mode } from '../contract/gate.js';
import type { HookSettings } from '../contract/host.js';

export type Options = Record<string, unknown>;

export interface GateSetting {
  mode: Mode;
  options: Options;
}

export interface GateOverride {
  /** Only what the override itself says. */
  mode?: Mode;
  options: Options;
  /** The whole setting, for a gate that the config names only in overrides. */
  alone?: GateSetting;
}

export interface Override {
  paths: GlobSet;
  gates: Record<string, GateOverride>;
}

/** Which arguments of a tool hold the paths that it reads, writes or deletes, or the command that it runs. */
export interface ToolMapping {
  read?: string | string[];
  write?: string | string[];
  delete?: string | string[];
  content?: string;
  run?: string;
}

export interface PluginFile {
  /** As the config gives it. */
  file: string;
  /** The gate's id, or `file` if it didn't load. */
  id: string;
  source?: string;
  /** For TypeScript: the same as CommonJS. */
  code?: string;
  fault?: string;
}

/** A policy that the config extends, directly or not. Paths are relative to the config's folder. */
export interface ExtendedFile {
  /** As `extends` has it, in the file `by`. */
  name: string;
  by: string;
  file: string;
  text: string;
}

/** A validated config with its defaults filled in and its globs compiled. Plain JSON, but for its table. */
export interface CompiledConfig {
  maxDeny: number;
  retainDays?: number;
  backgroundIndex: boolean;
  stateDir?: string;
  paths: GlobSet;
  /** Every hub document, relative to the root. */
  hubs: string[];
  gates: Record<string, GateSetting>;
  /** Of each gate that the config names, so that they are known without loading it. */
  traits: Record<string, GateTraits>;
  /** Those of them that judge a finished change. */
  changeJudges: string[];
  /** Those for which each call's changes are recorded: the same, and any that asks for it. */
  ledgerReaders: string[];
  /** The setting of each gate that is off unless an override turns it on, under the first that does. */
  turnedOn: Record<string, GateSetting>;
  overrides: PathTable<Override>;
  tools: Record<string, ToolMapping>;
  plugins: PluginFile[];
  extended: ExtendedFile[];
  /** Faults that don't stop the config from applying, each with its file and line. */
  warnings: string[];
}

export interface PolicySource {
  /** `user`: the personal policy, or a default that stands in for a project's. */
  scope: 'project' | 'user';
  /** What the config's paths are relative to. */
  root: string;
  configFile: string;
  /** Holds the launcher, the switch and the default state folder. */
  folder: string;
}

/** What the layers above hand to the engine, which knows no gate, host or program by name. */
export interface BuiltIns {
  /** In the order that their messages appear. A gate that is off is never loaded. */
  gates: Record<string, () => Promise<{ default: Gate }>>;
  hookSettings: HookSettings;
  /** The same shell call without the text that it writes to files, which the log must not hold. */
  withoutFileText(command: string, actions: PlacedAction[]): { command: string; actions: PlacedAction[] };
  /** Whether a call has version control put files in place, as a pull does. Those are not the agent's writing. */
  bringsOthersWork(actions: PlacedAction[]): boolean;
}

export interface Policy extends PolicySource, CompiledConfig {
  builtIns: BuiltIns;
  stateDir: string;
  /** Absolute paths of `extended`. */
  extendedFiles: string[];
  /** What is wrong with the config file. The rest is then the last valid config, or an empty one if `neverValid`. */
  fault?: string;
  /** The file that has the fault: the config, or one that it extends. */
  faultIn?: string;
  neverValid?: boolean;
}

export const overridesFor = (policy: Policy, file: string | undefined): Override[] =>
  file === undefined ? [] : policy.overrides.near(file).filter(({ paths }) => matchesGlobs(paths, file));

/** A gate's mode and options under the given overrides. Undefined when the gate is off. */
export function settingUnder(
  policy: Pick<Policy, 'gates'>,
  gateId: string,
  overrides: Override[],
): GateSetting | undefined {
  let setting = policy.gates[gateId];
  for (const { gates } of overrides) {
    const override = gates[gateId];
    const below = setting ?? override?.alone;
    if (override && below)
      setting = { mode: override.mode ?? below.mode, options: { ...below.options, ...override.options } };
  }
  return setting?.mode === 'off' ? undefined : setting;
}

/** The gate's own setting or, if that is off, its setting under the first override that turns it on. */
export const settingAnywhere = (policy: Policy, gateId: string): GateSetting | undefined =>
  settingUnder(policy, gateId, []) ?? policy.turnedOn[gateId];
