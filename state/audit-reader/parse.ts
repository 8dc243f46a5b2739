import * as z from 'zod/mini';
import { AUDIT_VERSION, OUTCOMES, PHASES, type AuditRecord } from '../audit-record.js';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const number = z.optional(z.number());
const textOrNull = z.nullish(z.string());

const lineRange = z.object({ from: z.number(), to: number });

const action = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('read'),
    path: z.string(),
    via: z.enum(['tool', 'shell']),
    range: z.optional(lineRange),
    rangeHidden: flag,
    uncertain: flag,
    found: z.optional(z.array(lineRange)),
  }),
  z.object({
    kind: z.literal('write'),
    path: z.string(),
    change: z.enum(['write', 'delete', 'mkdir']),
    recursive: flag,
    formatter: flag,
    created: flag,
  }),
  z.object({ kind: z.literal('run'), program: z.string(), args: z.array(z.nullable(z.string())) }),
  z.object({ kind: z.literal('unknown'), cause: z.string(), detail: z.string() }),
]);

const findings = z.optional(z.array(z.object({ gate: z.string(), reason: z.string() })));
const hint = z.object({
  gate: z.string(),
  file: z.string(),
  name: z.string(),
  candidates: z.array(z.string()),
  answer: text,
});

// Only checked, never copied, so unknown keys stay: a later release can add some without a new version.
const shape = z.object({
  v: z.literal(AUDIT_VERSION),
  time: z.iso.datetime(),
  session: z.string(),
  parent: text,
  host: z.string(),
  checkout: text,
  call: textOrNull,
  tool: textOrNull,
  phase: z.enum(PHASES),
  outcome: z.enum(OUTCOMES),
  gate: textOrNull,
  reason: textOrNull,
  source: z.enum(['agent', 'probe']),
  findings,
  input: text,
  command: text,
  actions: z.optional(z.array(action)),
  truncated: flag,
  exit: number,
  changed: z.optional(z.array(z.string())),
  hints: z.optional(z.array(hint)),
  claims: z.optional(z.array(z.object({ gate: z.string(), label: z.string(), target: text, reason: text }))),
  cutShort: findings,
  ms: number,
  by: text,
  note: text,
  until: text,
});

// Compiled, it checks a record in a fraction of the time, which tells over a million of them.
const record = z.compile(shape);

/** Undefined for a line that is torn, or no record of a version that we know. */
export function parseRecord(line: string): AuditRecord | undefined {
  try {
    const value: unknown = JSON.parse(line);
    if (!z.validate(record, value)) return undefined;
    const { call = null, tool = null, gate = null, reason = null } = value;
    return Object.assign(value, { call, tool, gate, reason });
  } catch {
    return undefined;
  }
}
