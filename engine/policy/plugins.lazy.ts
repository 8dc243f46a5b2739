import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { errorText, readText } from '../../base/text.js';
import { withTimeLimit } from '../../base/time-limit.js';
import { isHookProcess } from '../../state/hook-process.js';
import * as authoring from '../contract/authoring.js';
import type { Gate } from '../contract/gate.js';
import { besideConfig, MAX_CONFIG_BYTES } from './source.js';
import type { PluginFile, PolicySource } from './policy.js';
import { checkedGate } from './plugin-guard.js';

const LOAD_LIMIT_MS = 1500;

let isContained = false;

/** What a plugin prints would spoil the reply on stdout, and an error that it leaves behind would end the process before it. */
function containPlugins(): void {
  if (isContained || !isHookProcess()) return;
  isContained = true;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  for (const event of ['uncaughtException', 'unhandledRejection'])
    process.on(event, (error) => console.error(errorText(error)));
  process.exit = () => {
    throw new Error('it called process.exit');
  };
}

function evaluate(path: string, code: string | undefined): unknown {
  const requireBeside = createRequire(path);
  if (code === undefined) return requireBeside(path);
  const module = { exports: {} };
  // Our own API is handed over, so a gate also loads where node_modules is missing, as in a new worktree.
  const requireOurs = (name: string): unknown => (name === 'preflight-gate' ? authoring : requireBeside(name));
  compileFunction(code, ['module', 'exports', 'require'], { filename: path })(module, module.exports, requireOurs);
  return module.exports;
}

/** Runs a plugin's file and returns its gate. Throws with the cause if it has none. */
export function loadPlugin(source: PolicySource, { file, code, fault }: PluginFile): Gate {
  if (fault) throw new Error(fault);
  containPlugins();
  const exported = withTimeLimit(() => evaluate(besideConfig(source, file), code), LOAD_LIMIT_MS) as
    { default?: unknown } | undefined;
  return checkedGate(exported?.default ?? exported);
}

async function compilePlugin(
  source: PolicySource,
  file: string,
  takenIds: string[],
): Promise<{ plugin: PluginFile; gate?: Gate }> {
  const read = readText(besideConfig(source, file), MAX_CONFIG_BYTES);
  const plugin: PluginFile = { file, id: file, source: read.text };
  try {
    if (read.problem) throw new Error(`it ${read.cause}`);
    if (/\.[cm]?ts$/.test(file))
      plugin.code = (await import('../../catalog/functions/parser.lazy.js')).toCommonJs(file, read.text);
    const gate = loadPlugin(source, plugin);
    if (takenIds.includes(gate.id)) throw new Error(`the id "${gate.id}" is taken`);
    return { plugin: { ...plugin, id: gate.id }, gate };
  } catch (error) {
    return { plugin: { ...plugin, fault: `${file} did not load: ${errorText(error).split('\n')[0]}` } };
  }
}

/** A plugin that doesn't load is kept with its fault, and then counts as a gate that crashed. */
export async function compilePlugins(
  source: PolicySource,
  files: string[],
  takenIds: string[],
): Promise<{ plugins: PluginFile[]; teamGates: Gate[] }> {
  const plugins: PluginFile[] = [];
  const teamGates: Gate[] = [];
  for (const file of new Set(files)) {
    const { plugin, gate } = await compilePlugin(source, file, [...takenIds, ...teamGates.map(({ id }) => id)]);
    plugins.push(plugin);
    if (gate) teamGates.push(gate);
  }
  return { plugins, teamGates };
}
