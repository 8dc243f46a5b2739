import { afterEach, expect, test, vi } from 'vitest';
import { defineGate } from '../../../engine/contract/gate.js';
import { deny } from '../../../engine/contract/verdict.js';
import { compilePolicy } from '../../../engine/policy/load-policy.js';
import { projectSource } from '../../../engine/policy/source.js';
import { PolicyRun } from '../../../engine/run/policy-run.js';
import { judge } from '../../../engine/run/runner.js';
import { builtIns } from '../../../hosts/built-ins.js';
import { claude } from '../../../hosts/claude.js';
import { gateEventOf } from '../../../hosts/gate-event.js';
import { Journal } from '../../../state/journal.js';
import { scratchFolder } from '../../support/files.js';

afterEach(() => vi.useRealTimers());

const gate = (id, kind, before = () => undefined, traits = {}) =>
  defineGate({ id, kind, description: id, traits, before });
const refuses = () => deny('No.');
const taking = (ms) => () => void vi.setSystemTime(Date.now() + ms);

/** Judges a write under one policy for each list of gates. Only a gate moves the clock. */
async function judged(lists, { modes = {}, overrides = [], command = 'touch src/a.ts src/b.ts' } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const [root, asked, logged] = [scratchFolder(), [], []];
  const event = await gateEventOf(
    { phase: 'before', session: 's', callId: 'c', tool: 'Bash', input: { command } },
    { host: claude, registration: 'test', source: 'probe', time: Date.now(), cwd: root },
    {},
  );
  const runs = [];
  for (const list of lists) {
    const watched = (each) => ({ ...each, before: (context) => (asked.push(each.id), each.before(context)) });
    const gates = Object.fromEntries(list.map((each) => [each.id, async () => ({ default: watched(each) })]));
    const settings = Object.fromEntries(list.map(({ id }) => [id, { mode: modes[id] ?? 'deny' }]));
    const text = JSON.stringify({ paths: ['src/**'], gates: settings, overrides });
    const policy = await compilePolicy(projectSource(root), text, { builtIns: { ...builtIns, gates } });
    const stores = { journal: () => new Journal(), log: (_, entries) => logged.push(...entries), ignored: () => [] };
    runs.push(new PolicyRun(event, policy, undefined, stores));
  }
  return { ...(await judge(event, runs)), asked, record: logged.at(-1) };
}

test('a prohibition of any policy is asked first, and its denial spares the other gates', async () => {
  const { denial, asked } = await judged([[gate('steps', 'procedural')], [gate('ban', 'prohibition', refuses)]]);
  expect({ denial, asked }).toEqual({ denial: 'No.', asked: ['ban'] });
});

test('after a prohibition that only warns, the others are asked, and results keep the order of the gates', async () => {
  const list = [gate('steps', 'procedural'), gate('ban', 'prohibition', refuses)];
  const { denial, asked, gates } = await judged([list], { modes: { ban: 'warn' } });
  expect({ denial, asked }).toEqual({ denial: undefined, asked: ['ban', 'steps'] });
  expect(gates.map((result) => result.gate)).toEqual(['steps', 'ban']);
});

test('a gate that uses all of its time leaves enough to ask the next', async () => {
  const search = gate('search', 'procedural', ({ timeLeft }) => taking(timeLeft())());
  const { denial, asked } = await judged([[search, gate('steps', 'procedural')]]);
  expect({ denial, asked }).toEqual({ denial: undefined, asked: ['search', 'steps'] });
});

test.each(['prohibition', 'procedural'])('a %s gate that time runs out for denies, and is logged', async (kind) => {
  const { denial, asked, record } = await judged([[gate('slow', 'prohibition', taking(5000)), gate('late', kind)]]);
  expect(asked).toEqual(['slow']);
  expect(denial).toContain('could not be checked in time');
  expect(record).toMatchObject({ outcome: 'deny', gate: 'late', cutShort: [{ gate: 'late', reason: 'time' }] });
});

test('the deadline also holds between the groups of one gate', async () => {
  const overrides = [{ paths: ['src/b.ts'], gates: { slow: {} } }];
  const { denial, asked } = await judged([[gate('slow', 'prohibition', taking(5000))]], { overrides });
  expect(asked).toEqual(['slow']);
  expect(denial).toContain('could not be checked in time');
});

test.each([
  ['only warns', gate('late', 'prohibition'), { modes: { late: 'warn' } }],
  ['only guesses', gate('late', 'procedural', undefined, { guesses: true }), {}],
  ['has no file to judge', gate('late', 'procedural', undefined, { judges: 'guarded-writes' }), { command: 'touch a' }],
])('a gate that %s is cut short without a denial', async (_, late, options) => {
  const { denial, record } = await judged([[gate('slow', 'prohibition', taking(5000)), late]], options);
  expect(denial).toBeUndefined();
  expect(record).toMatchObject({ outcome: 'attempt', cutShort: [{ gate: 'late', reason: 'time' }] });
});
