import { PathTable } from '../../base/path-table.js';
import { BUILD_ID } from '../../state/build-id.js';
import { readChecked, writeChecked } from '../../state/checked-file.js';
import { ensureIgnoredFolder } from '../../state/files.js';
import type { CompiledConfig, PolicySource } from './policy.js';

// The file is a line of JSON, then the config's text, then the table of overrides. Version 1 was the line alone.
const SNAPSHOT_VERSION = 2;

/** The last valid config: a cache while its files are unchanged, and the fallback while the file is broken. */
export interface Snapshot {
  text: string;
  extended: CompiledConfig['extended'];
  /** Undefined if another build compiled it. */
  config?: CompiledConfig;
}

interface Head {
  v: number;
  build: string;
  /** The text itself in version 1, and its length in bytes since. */
  text: string | number;
  /** One from before `extends` existed lists no extended files. */
  config: Omit<CompiledConfig, 'overrides'>;
}

// Not under `stateDir`, since a broken config can't say where that is.
const snapshotPath = (source: PolicySource): string => `${source.folder}/state/policy.snapshot`;

export function readSnapshot(source: PolicySource): Snapshot | undefined {
  try {
    const bytes = readChecked(snapshotPath(source)) as Buffer;
    const textStart = bytes.indexOf(10) + 1 || bytes.length;
    const { v, build, text, config } = JSON.parse(bytes.toString('utf8', 0, textStart)) as Head;
    const { extended = [] } = config;
    if (v === 1 && typeof text === 'string') return { text, extended };
    if (v !== SNAPSHOT_VERSION || typeof text !== 'number') return undefined;
    const overrides: CompiledConfig['overrides'] = new PathTable(bytes.subarray(textStart + text));
    return {
      text: bytes.toString('utf8', textStart, textStart + text),
      extended,
      config: build === BUILD_ID ? { ...config, overrides } : undefined,
    };
  } catch {
    return undefined;
  }
}

export function saveSnapshot(source: PolicySource, text: string, { overrides, ...config }: CompiledConfig): void {
  const bytes = Buffer.from(text);
  const head: Head = { v: SNAPSHOT_VERSION, build: BUILD_ID, text: bytes.length, config };
  try {
    ensureIgnoredFolder(`${source.folder}/state`);
    writeChecked(snapshotPath(source), [Buffer.from(`${JSON.stringify(head)}\n`), bytes, overrides.bytes]);
  } catch {
    // The config is then compiled on every call.
  }
}
