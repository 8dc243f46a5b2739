import assert from 'node:assert/strict';
import { GATE_FAILED } from '../engine/contract/decision.js';
import type { Gate } from '../engine/contract/gate.js';
import type { CaseChange, CaseFiles, Step } from './test-case.js';
import { Workbench } from './workbench.js';

export type { CaseChange, CaseFiles, Step };

interface Setting {
  /** The gate's options, as in the config. A case's are merged over the table's. */
  options?: Record<string, unknown>;
  /** The project's files by relative path. A case's are added to the table's. */
  files?: CaseFiles;
  /** Other keys of the config, such as `paths` or `overrides`. */
  config?: Record<string, unknown>;
}

export type GateCase = Step &
  Setting & {
    name?: string;
    /** In place of a call: a finished change to `files`, as the end of a turn and `verify` judge it. */
    change?: CaseChange;
    /** What the agent did earlier. Writes really happen; commands don't run. */
    after?: Step[];
    /** What the message must hold. */
    says?: string | RegExp | (string | RegExp)[];
    /** The reason in the log. */
    reason?: string;
  };

export interface GateTables extends Setting {
  /** Your test runner's `test`, from vitest, Jest or node:test. */
  test(name: string, body: () => Promise<void>): unknown;
  /** Calls that go through with no warning. */
  pass?: GateCase[];
  deny?: GateCase[];
  /** Calls that go through with a warning or advice. */
  warn?: GateCase[];
}

const TABLES = ['pass', 'deny', 'warn'] as const;

const SETTING_KEYS = ['options', 'files', 'config'];
const CASE_KEYS = [
  ...SETTING_KEYS,
  'read',
  'write',
  'delete',
  'run',
  'tool',
  'change',
  'name',
  'after',
  'says',
  'reason',
];

/** Test files often go without type checks, and a mistyped key would check nothing. */
function assertKeys(value: object, known: string[]): void {
  const stray = Object.keys(value).find((key) => !known.includes(key));
  assert.ok(stray === undefined, `Unknown key "${stray}". The keys are: ${known.join(', ')}.`);
}

async function runCase(
  gate: Gate,
  tables: GateTables,
  table: (typeof TABLES)[number],
  testCase: GateCase,
): Promise<void> {
  const config = { ...tables.config, ...testCase.config };
  const bench = new Workbench();
  try {
    await bench.open(gate, { ...tables.options, ...testCase.options }, config, { ...tables.files, ...testCase.files });
    for (const step of testCase.after ?? []) await bench.perform(step);
    const results = (await (testCase.change ? bench.judge(testCase.change) : bench.ask(testCase))).filter(
      (result) => result.gate === gate.id,
    );
    const message = results
      .map((result) => result.message ?? '')
      .join('\n')
      .trim();
    const decisions = results.map(({ decision }) => decision);
    const outcome = decisions.includes('deny')
      ? 'deny'
      : decisions.includes('warn') || decisions.includes('advise')
        ? 'warn'
        : 'pass';
    assert.ok(!results.some(({ reason }) => reason === GATE_FAILED), message);
    assert.equal(outcome, table, `Expected ${table}, got ${outcome}${message && `: ${message}`}`);
    for (const expected of [testCase.says ?? []].flat()) {
      assert.ok(
        typeof expected === 'string' ? message.includes(expected) : expected.test(message),
        `Expected ${String(expected)} in: ${message}`,
      );
    }
    if (testCase.reason)
      assert.deepEqual([...new Set(results.flatMap(({ reason }) => reason ?? []))], [testCase.reason]);
  } finally {
    bench.close();
  }
}

/** Declares one test for each case. Each runs in a temporary project of its own, through the real runner and shell analysis. */
export function testGate(gate: Gate<never> | Gate, tables: GateTables): void {
  assertKeys(tables, ['test', ...TABLES, ...SETTING_KEYS]);
  assert.ok(
    TABLES.some((table) => tables[table]?.length),
    `The tables for ${gate.id} hold no case.`,
  );
  for (const table of TABLES) {
    for (const testCase of tables[table] ?? []) {
      assertKeys(testCase, CASE_KEYS);
      const { name, run, write, read, tool, change } = testCase;
      const label = name ?? JSON.stringify({ run, write, read, tool, change, delete: testCase.delete }).slice(0, 120);
      tables.test(`${gate.id}: ${table}: ${label}`, () => runCase(gate as Gate, tables, table, testCase));
    }
  }
}
