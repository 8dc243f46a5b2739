import * as z from 'zod/mini';
import { compileGlobs, globProblem } from '../../base/compile-globs.js';
import type { Gate, SchemaKit } from '../contract/gate.js';

z.config({ ...z.locales.en(), jitless: true });

const CONFIG_VERSION = 1;
const DEFAULT_MAX_DENY = 6;
const DEFAULT_PATHS = ['src/**', 'packages/**', 'scripts/**'];

const MODES = ['deny', 'warn', 'off'] as const;

const describe: SchemaKit['describe'] = (text, schema) => schema.check(z.describe(text));

const glob = z
  .string()
  .check(z.refine((text) => !globProblem(text), { error: ({ input }) => globProblem(String(input)) }));

const globs: SchemaKit['globs'] = (fallback) =>
  z.pipe(fallback ? z._default(z.array(glob), fallback) : z.array(glob), z.transform(compileGlobs)) as ReturnType<
    SchemaKit['globs']
  >;

const mode = describe('deny stops the call; warn passes it, tells the agent and logs it.', z.optional(z.enum(MODES)));

export const gateSchema = (gate: Gate): z.ZodMiniObject =>
  z.strictObject({ mode, ...gate.options?.({ z, globs, describe }) });

const argumentNames = z.optional(z.union([z.string(), z.array(z.string())]));

const toolMapping = z.strictObject({
  read: describe('The argument that holds the path or paths read.', argumentNames),
  write: describe('The argument that holds the path or paths written.', argumentNames),
  delete: describe('The argument that holds the path or paths deleted.', argumentNames),
  content: describe('The argument that holds the whole new content.', z.optional(z.string())),
  run: describe('The argument that holds a shell command.', z.optional(z.string())),
});

export const pluginList = z._default(z.array(z.string().check(z.minLength(1))), []);

/** In an override, any of a gate's options may be left out. */
function gatesSchema(
  gates: Gate[],
  inOverride: boolean,
): z.ZodMiniType<Record<string, Record<string, unknown> | undefined>> {
  const entry = (gate: Gate): z.ZodMiniType<Record<string, unknown> | undefined> =>
    describe(gate.description, z.optional(inOverride ? z.partial(gateSchema(gate)) : gateSchema(gate)));
  return z.strictObject(Object.fromEntries(gates.map((gate) => [gate.id, entry(gate)])));
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schema is its own type
export function configSchema(gates: Gate[]) {
  const newerFormat = `this release reads version ${CONFIG_VERSION} only; upgrade preflight-gate`;
  const count = z.int().check(z.minimum(1));
  const override = z.strictObject({ paths: globs(), gates: gatesSchema(gates, true) });
  return z.strictObject({
    $schema: z.optional(z.string()),
    version: z.optional(
      z.literal(CONFIG_VERSION, { error: ({ input }) => (typeof input === 'number' ? newerFormat : undefined) }),
    ),
    extends: describe(
      "Policies, by relative path or package name, that this one's keys are merged over.",
      z.optional(z.union([z.string(), z.array(z.string())])),
    ),
    mode: describe(
      'The mode of every gate that sets none, except the one that protects the policy.',
      z.optional(z.enum(MODES)),
    ),
    maxDeny: describe(
      'Denials in a row after which a procedural gate lets the agent through.',
      z._default(count, DEFAULT_MAX_DENY),
    ),
    paths: describe('The guarded files. A glob that starts with ! excludes.', globs(DEFAULT_PATHS)),
    stateDir: describe('Where sheets, journals and logs go.', z.optional(z.string().check(z.minLength(1)))),
    retainDays: describe('Audit logs older than this are removed. Without it they stay.', z.optional(count)),
    backgroundIndex: describe(
      "Whether a session's start refreshes the search index in a background process.",
      z._default(z.boolean(), true),
    ),
    gates: describe('A gate is on when its key is present.', z._default(gatesSchema(gates, false), {})),
    overrides: describe('Gate options for matching files. The last match wins.', z._default(z.array(override), [])),
    tools: describe('What other tools do, by tool name.', z._default(z.record(z.string(), toolMapping), {})),
    plugins: describe("Files that hold the team's own gates.", pluginList),
  });
}

export const jsonSchemaOf = (schema: z.ZodMiniType): z.core.JSONSchema.BaseSchema =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', target: 'draft-7' });
