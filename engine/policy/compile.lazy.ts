import * as z from 'zod/mini';
import { isRecord, type JsonPath } from '../../base/jsonc.js';
import { relativeTo, resolvePath } from '../../base/paths.js';
import type { Gate, Mode } from '../contract/gate.js';
import { findOnDisk, type FindExtended } from './find-extended.js';
import { locatedIn, mergeLayers, originOf, readLayers, type ConfigFault } from './layers.js';
import type {
  BuiltIns,
  CompiledConfig,
  GateOverride,
  GateSetting,
  Options,
  Override,
  PluginFile,
  PolicySource,
} from './policy.js';
import { overrideTable, turnedOnBy } from './overrides.js';
import { configSchema, gateSchema, jsonSchemaOf, pluginList } from './schema.js';
import { removeUnknownKeys, repeatedKeys, type ConfigProblem } from './stray-keys.js';

const MAX_PROBLEMS_SHOWN = 5;

export interface CompileOptions {
  /** False for a repository that the person hasn't opened: its plugins are code. */
  runPlugins?: boolean;
  builtIns: BuiltIns;
  /** Where the files in `extends` come from. By default, the disk. */
  findExtended?: FindExtended;
}

export type CompileResult =
  { config: CompiledConfig; fault?: undefined; faultIn?: undefined } | ({ config?: undefined } & ConfigFault);

type RawGates = Record<string, Options | undefined>;

const loadAll = (gates: BuiltIns['gates']): Promise<Gate[]> =>
  Promise.all(Object.values(gates).map(async (load) => (await load()).default));

const judgesChanges = ({ finish, traits }: Gate): boolean => finish !== undefined || traits?.judgesChanges === true;

const keyName = (path: JsonPath): string =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1);

function schemaProblems(error: z.core.$ZodError | undefined, prefix: JsonPath = []): ConfigProblem[] {
  return (error?.issues ?? []).map(({ path, message }) => {
    const fullPath = [...prefix, ...(path as JsonPath)];
    return {
      path: fullPath,
      text: `${keyName(fullPath)}: ${message.replace(/^Invalid \w+: /, '').replace('received undefined', 'but it is missing')}.`,
    };
  });
}

function settingOf(gate: Gate, raw: Options, path: JsonPath, problems: ConfigProblem[]): GateSetting {
  const { data, error } = z.safeParse(gateSchema(gate), raw);
  problems.push(...schemaProblems(error, path));
  const { mode, ...options } = data ?? {};
  return { mode: (mode as Mode | undefined) ?? gate.defaultMode ?? 'deny', options };
}

function overrideOf(
  gate: Gate,
  base: Options | undefined,
  raw: Options,
  path: JsonPath,
  problems: ConfigProblem[],
): GateOverride {
  const merged = settingOf(gate, { ...base, ...raw }, path, problems);
  const options = Object.fromEntries(Object.entries(merged.options).filter(([key]) => key in raw));
  return { mode: raw.mode as Mode | undefined, options, alone: base ? undefined : merged };
}

const byGate = <Value>(
  gates: Gate[],
  raw: RawGates,
  make: (gate: Gate, raw: Options) => Value,
): Record<string, Value> =>
  Object.fromEntries(gates.flatMap((gate) => (raw[gate.id] ? [[gate.id, make(gate, raw[gate.id] as Options)]] : [])));

function optionsEverywhere(gate: Gate, base: GateSetting | undefined, overrides: Override[]): unknown[] {
  const overridden = overrides
    .flatMap(({ gates }) => gates[gate.id] ?? [])
    .map(({ alone, options }) => ({ ...(base ?? alone)?.options, ...options }));
  return [...(base ? [base.options] : []), ...overridden];
}

async function loadTeamGates(
  raw: Options,
  source: PolicySource,
  takenIds: string[],
): Promise<{ plugins: PluginFile[]; teamGates: Gate[] }> {
  const files = z.safeParse(pluginList, raw.plugins).data ?? [];
  if (files.length === 0) return { plugins: [], teamGates: [] };
  return (await import('./plugins.lazy.js')).compilePlugins(source, files, takenIds);
}

/** Validates a config's text and compiles it. A fault names the file, the line and the cause. */
export async function compileConfig(
  text: string,
  source: PolicySource,
  { runPlugins = true, builtIns, findExtended = findOnDisk }: CompileOptions,
): Promise<CompileResult> {
  const read = readLayers(text, source, findExtended);
  if ('fault' in read) return read;
  const { layers, extended } = read;
  const { plugins, teamGates } = await loadTeamGates(
    runPlugins ? mergeLayers(layers) : {},
    source,
    Object.keys(builtIns.gates),
  );
  const known = [...(await loadAll(builtIns.gates)), ...teamGates];
  const schema = configSchema(known);
  const shape = jsonSchemaOf(schema);
  const strays = layers.flatMap((layer) =>
    [...removeUnknownKeys(layer.raw, shape), ...repeatedKeys(layer.document.tree)].map((stray) => ({
      ...stray,
      layer,
    })),
  );
  const raw = mergeLayers(layers);
  const { data, error } = z.safeParse(schema, raw);
  const problems = schemaProblems(error);
  const failure = (): CompileResult => {
    const placed = problems.map((problem) => {
      const origin = originOf(layers, raw, problem.path);
      return { ...origin, text: problem.text.replace(keyName(problem.path), () => keyName(origin.path)) };
    });
    const shown = [...placed, ...strays].slice(0, MAX_PROBLEMS_SHOWN);
    return { fault: shown.map(locatedIn).join('\n'), faultIn: shown[0]?.layer.path };
  };
  if (!data) return failure();

  // A gate that is on by default protects the policy itself, so only its own key can weaken it.
  const gates = known.map((gate) =>
    data.mode && !gate.traits?.onByDefault ? { ...gate, defaultMode: data.mode } : gate,
  );
  const withoutKey = gates.filter((gate) => gate.traits?.onByDefault || teamGates.includes(gate));
  const implied = Object.fromEntries(withoutKey.map(({ id }) => [id, {}]));
  const rawGates: RawGates = { ...implied, ...(isRecord(raw.gates) ? (raw.gates as RawGates) : {}) };
  const settings = byGate(gates, rawGates, (gate, options) => settingOf(gate, options, ['gates', gate.id], problems));
  const overrides = data.overrides.map(({ paths }, index) => ({
    paths,
    gates: byGate(gates, (raw.overrides as { gates: RawGates }[])[index]?.gates ?? {}, (gate, options) =>
      overrideOf(gate, rawGates[gate.id], options, ['overrides', index, 'gates', gate.id], problems),
    ),
  }));
  const stateDir = data.stateDir?.replaceAll('\\', '/');
  if (stateDir && relativeTo(resolvePath(source.root, stateDir), source.root)) {
    problems.push({
      path: ['stateDir'],
      text: 'stateDir: it must be a folder of its own, not one that holds the project.',
    });
  }
  if (problems.length > 0) return failure();

  // Without the plugins, the keys of their gates can't be told from slips.
  const someGatesUnknown = plugins.some(({ fault }) => fault) || (!runPlugins && data.plugins.length > 0);
  const warnings = strays.filter(({ path }) => !(someGatesUnknown && path.at(-2) === 'gates')).map(locatedIn);
  const listed = runPlugins ? plugins : data.plugins.map((file) => ({ file, id: file }));
  const { maxDeny, retainDays, backgroundIndex, paths, tools } = data;
  const named = gates.filter(({ id }) => settings[id] ?? overrides.some((override) => override.gates[id]));
  const isOnSomewhere = ({ id }: Gate): boolean =>
    [settings[id], ...overrides.map(({ gates }) => gates[id]?.alone ?? gates[id])].some(
      (setting) => setting?.mode && setting.mode !== 'off',
    );
  const everyOptions = (gate: Gate): unknown[] => optionsEverywhere(gate, settings[gate.id], overrides);
  const readsLedger = (gate: Gate): boolean =>
    isOnSomewhere(gate) && (judgesChanges(gate) || everyOptions(gate).some((options) => gate.needsLedger?.(options)));
  const hubs = [
    ...new Set(named.flatMap((gate) => everyOptions(gate).flatMap((options) => gate.hub?.(options) ?? []))),
  ];
  return {
    config: {
      maxDeny,
      retainDays,
      backgroundIndex,
      stateDir,
      paths,
      hubs,
      gates: settings,
      traits: Object.fromEntries(named.map(({ id, traits }) => [id, traits ?? {}])),
      changeJudges: named.filter((gate) => isOnSomewhere(gate) && judgesChanges(gate)).map(({ id }) => id),
      ledgerReaders: named.filter(readsLedger).map(({ id }) => id),
      turnedOn: turnedOnBy(overrides, settings),
      overrides: overrideTable(overrides),
      tools,
      plugins: listed,
      extended,
      warnings,
    },
  };
}

/** The content of schema.json. It admits other gate ids, which plugins may bring. */
export async function publishedSchema(gates: BuiltIns['gates']): Promise<object> {
  const allowPluginGates = (key: string, value: unknown): unknown =>
    key === 'gates' && isRecord(value) ? { ...value, additionalProperties: { type: 'object' } } : value;
  return JSON.parse(JSON.stringify(jsonSchemaOf(configSchema(await loadAll(gates))), allowPluginGates)) as object;
}
