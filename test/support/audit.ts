import { join } from 'node:path';
import { appendLines } from '../../state/files.js';
import { scratchFolder } from './files.js';

export const T0 = Date.parse('2026-03-02T09:00:00.000Z');

/** A record `seconds` after T0. */
export const record = (seconds, outcome, fields = {}) => ({
  v: 1,
  time: new Date(T0 + seconds * 1000).toISOString(),
  session: 's1',
  host: 'claude',
  call: `c${seconds}`,
  tool: 'Write',
  phase: outcome === 'allow' || outcome === 'fail' ? 'after' : 'before',
  outcome,
  gate: null,
  reason: null,
  source: 'agent',
  ...fields,
});

export const writes = (...paths) => ({ actions: paths.map((path) => ({ kind: 'write', path, change: 'write' })) });

export const dayFile = (stateDir, { time } = record(0, 'attempt')) => join(stateDir, 'audit', `${time.slice(0, 10)}.jsonl`);

export function appendRecords(stateDir, records) {
  for (const entry of records) appendLines(dayFile(stateDir, entry), [JSON.stringify(entry)]);
}

/** A project whose log holds `records`. */
export function loggedProject(records = []) {
  const root = scratchFolder({ 'preflight.config.json': { version: 1, gates: {} } });
  const stateDir = join(root, '.preflight/state');
  appendRecords(stateDir, records);
  return { root, stateDir };
}
