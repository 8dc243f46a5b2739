import type { GlobSet } from '../base/globs.js';
import { MIB, readText } from '../base/text.js';
import { matchesWrite } from '../base/write-globs.js';
import type { Write } from '../engine/contract/actions.js';
import { defineGate, NO_FILE_TEXT, type GateContext } from '../engine/contract/gate.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { advise, deny, objectTo, type Finding } from '../engine/contract/verdict.js';
import type { RequiredFields } from './frontmatter/missing-fields.lazy.js';

const MAX_BYTES = 64 * MIB;
const FILES_NAMED = 4;

type Context = GateContext<{ rules: { paths: GlobSet; require: string[] | Record<string, string> }[] }>;

/** The fields of every rule that covers the file. */
function requiredFields({ options, project }: Context, write: Write): RequiredFields {
  const required: RequiredFields = new Map();
  for (const rule of options.rules.filter(({ paths }) => matchesWrite(paths, project.root, write))) {
    const fields = Array.isArray(rule.require)
      ? rule.require.map((name) => [name, ''] as const)
      : Object.entries(rule.require);
    for (const [name, hint] of fields) required.set(name, hint || required.get(name) || '');
  }
  return required;
}

/** The faults of the files that the call leaves behind, as far as `textOf` knows their text. */
async function findFaults(context: Context, textOf: (write: Write) => string | undefined): Promise<string | undefined> {
  const faults: string[] = [];
  for (const write of new Map(context.writes.map((each) => [each.path, each])).values()) {
    const required = write.change === 'write' && !write.recursive ? requiredFields(context, write) : undefined;
    const text = required?.size ? textOf(write) : undefined;
    if (!required || text === undefined) continue;
    const fault = (await import('./frontmatter/missing-fields.lazy.js')).frontmatterFault(text, write.named, required);
    if (fault && faults.push(`${context.project.show(write.named)} ${fault}`) === FILES_NAMED) break;
  }
  return faults.join('\n') || undefined;
}

/** A write that builds on another of the same call can't be worked out from the files as they are now. */
const buildsOnAnother = (write: Write, writes: Write[]): boolean =>
  write.content === undefined &&
  writes.some(
    (other) =>
      other !== write && other.change === 'write' && [other.path, other.named].includes(write.source ?? write.path),
  );

/** What the file lacked before is old debt, also if it had another name under the same rules. */
async function newFault(context: Context, write: Write): Promise<Finding[]> {
  const required = requiredFields(context, write);
  if (required.size === 0 || write.content === undefined) return [];
  const { addedFault } = await import('./frontmatter/missing-fields.lazy.js');
  const earlier = write.created ? context.allWrites.find(({ path }) => path === write.source) : write;
  const before = earlier && { text: earlier.previous ?? '', required: requiredFields(context, earlier) };
  const fault = addedFault(write.named, { text: write.content, required }, before);
  return fault ? [{ path: write.path, line: 1, message: `This file ${fault}` }] : [];
}

export default defineGate({
  id: 'frontmatter',
  kind: 'prohibition',
  traits: { judgesChanges: true },
  description: 'Denies a write that would leave a file without the frontmatter fields it needs.',
  options: ({ z, globs, describe }) => ({
    rules: z.array(
      z.strictObject({
        paths: describe(
          'The files that need the fields. A glob that starts with ~/ or ** also reaches outside the project.',
          globs(),
        ),
        require: describe(
          'Field names, or a map from each name to a hint.',
          z.union([z.array(z.string()), z.record(z.string(), z.string())]),
        ),
      }),
    ),
  }),
  async before(context) {
    const faults = await findFaults(context, (write) =>
      buildsOnAnother(write, context.writes) ? undefined : resultingText(write),
    );
    if (!faults) return undefined;
    return deny(`With this change, ${faults}\nSend the change again with that put right in the same call.`, {
      reason: 'deny-frontmatter',
    });
  },
  async after(context) {
    const faults = await findFaults(context, (write) =>
      write.content === undefined ? readText(write.path, MAX_BYTES).text : undefined,
    );
    return faults
      ? advise(`${faults}\nEdit the file to put that right before you go on.`, { reason: 'frontmatter-incomplete' })
      : undefined;
  },
  async finish(context) {
    const findings = await Promise.all(context.writes.map((write) => newFault(context, write)));
    return objectTo(findings.flat(), { reason: 'deny-frontmatter' });
  },

  missingFromLog: (context) =>
    context.writes.some((write) => write.change === 'write' && requiredFields(context, write).size > 0)
      ? NO_FILE_TEXT
      : undefined,
});
