import * as z from 'zod/mini';
import { AUDIT_VERSION, OUTCOMES, PHASES, type AuditRecord } from '../audit-record.js';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const number = z.optional(z.number());
const textOrNull = z._default(z.nullable(z.string()), null);

const action = z.discriminatedUnion('kind', [
  z.looseObject({
    kind: z.literal('read'),
    path: z.string(),
    via: z.enum(['tool', 'shell']),
    range: z.optional(z.object({ from: z.number(), to: number })),
    rangeHidden: flag,
    uncertain: flag,
  }),
  z.looseObject({
    kind: z.literal('write'),
    path: z.string(),
    change: z.enum(['write', 'delete', 'mkdir']),
    recursive: flag,
    formatter: flag,
    created: flag,
  }),
  z.looseObject({ kind: z.literal('run'), program: z.string(), args: z.array(z.nullable(z.string())) }),
  z.looseObject({ kind: z.literal('unknown'), cause: z.string(), detail: z.string() }),
]);

// Loose, so that a later release can add keys without a new version.
const record: z.ZodMiniType<AuditRecord> = z.looseObject({
  v: z.literal(AUDIT_VERSION),
  time: z.iso.datetime(),
  session: z.string(),
  parent: text,
  host: z.string(),
  call: textOrNull,
  tool: textOrNull,
  phase: z.enum(PHASES),
  outcome: z.enum(OUTCOMES),
  gate: textOrNull,
  reason: textOrNull,
  source: z.enum(['agent', 'probe']),
  findings: z.optional(z.array(z.looseObject({ gate: z.string(), reason: z.string() }))),
  input: text,
  command: text,
  actions: z.optional(z.array(action)),
  truncated: flag,
  exit: number,
  changed: z.optional(z.array(z.string())),
  ms: number,
  by: text,
  note: text,
  until: text,
});

/** Undefined for a line that is torn, or no record of a version that we know. */
export function parseRecord(line: string): AuditRecord | undefined {
  try {
    return record.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}
