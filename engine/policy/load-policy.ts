import { baseName } from '../../base/paths.js';
import { errorText, readText } from '../../base/text.js';
import type { CompileOptions, CompileResult } from './compile.lazy.js';
import type { FindExtended } from './find-extended.js';
import type { CompiledConfig, Policy, PolicySource } from './policy.js';
import { readSnapshot, saveSnapshot, type Snapshot } from './snapshot.js';
import { besideConfig, MAX_CONFIG_BYTES } from './source.js';

const isCurrent = (config: CompiledConfig, source: PolicySource): boolean =>
  config.extended.every(({ file, text }) => text === readText(besideConfig(source, file), MAX_CONFIG_BYTES).text) &&
  config.plugins.every(
    (plugin) => !plugin.fault && plugin.source === readText(besideConfig(source, plugin.file), MAX_CONFIG_BYTES).text,
  );

/** The extended files as they were when the snapshot was valid. */
const findInSnapshot =
  ({ extended }: Snapshot, source: PolicySource): FindExtended =>
  (name, from) => {
    const kept = extended.find((each) => each.name === name && besideConfig(source, each.by) === from);
    return kept ? { path: besideConfig(source, kept.file), text: kept.text } : { cause: 'was not kept' };
  };

async function compile(text: string, source: PolicySource, options: CompileOptions): Promise<CompileResult> {
  try {
    return await (await import('./compile.lazy.js')).compileConfig(text, source, options);
  } catch (error) {
    return { fault: `${baseName(source.configFile)} could not be checked: ${errorText(error)}` };
  }
}

function policyOf(
  source: PolicySource,
  config: CompiledConfig,
  { runPlugins = true, builtIns }: CompileOptions,
): Policy {
  const stateDir = config.stateDir ? besideConfig(source, config.stateDir) : `${source.folder}/state`;
  const extendedFiles = config.extended.map(({ file }) => besideConfig(source, file));
  return { ...source, ...config, stateDir, extendedFiles, builtIns, plugins: runPlugins ? config.plugins : [] };
}

/** A policy from text that isn't the file in force. Nothing is cached. Throws if the text has a fault. */
export async function compilePolicy(source: PolicySource, text: string, options: CompileOptions): Promise<Policy> {
  const { config, fault } = await compile(text, source, options);
  if (!config) throw new Error(fault);
  return policyOf(source, config, options);
}

/** The policy in force. `fixedText` stands in for the config file. */
export async function loadPolicy(source: PolicySource, options: CompileOptions, fixedText?: string): Promise<Policy> {
  const file =
    fixedText === undefined ? readText(source.configFile, MAX_CONFIG_BYTES) : { text: fixedText, problem: undefined };
  const snapshot = readSnapshot(source);
  if (snapshot?.config && snapshot.text === file.text && isCurrent(snapshot.config, source))
    return policyOf(source, snapshot.config, options);

  const { config, fault, faultIn }: CompileResult = file.problem
    ? { fault: `${source.configFile} ${file.cause}.` }
    : await compile(file.text, source, options);
  if (config) {
    if (options.runPlugins !== false || config.plugins.length === 0) saveSnapshot(source, file.text ?? '', config);
    return policyOf(source, config, options);
  }
  const lastValid =
    snapshot &&
    (await compile(snapshot.text, source, { ...options, findExtended: findInSnapshot(snapshot, source) })).config;
  if (lastValid) return { ...policyOf(source, lastValid, options), fault, faultIn };
  return { ...(await compilePolicy(source, '{}', options)), fault, faultIn, neverValid: true };
}
