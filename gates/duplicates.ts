import { joinPath } from '../base/paths.js';
import { clip } from '../base/text.js';
import type { Additions, Copy } from '../catalog/functions/catalog.lazy.js';
import { defineGate, type Project } from '../engine/contract/gate.js';
import { deny, objectTo, pass, type Finding, type Hint } from '../engine/contract/verdict.js';
import { additionsOf, additionsOfChange, placeOf, sourceTextMissing } from './shared/added-functions.js';
import { ignoreLacksReason, ignoreReason } from './shared/ignore-comments.js';

/** `ignored` is what its `preflight-ignore` comment gives as the reason. */
type Found = Copy & { ignored: string | undefined };

const MAX_LISTED = 4;

function describe(copies: Found[], project: Project): string {
  const show = (file: string): string => project.show(joinPath(project.root, file));
  const lines = copies
    .slice(0, MAX_LISTED)
    .map(
      ({ added, original }) =>
        `- ${clip(added.name)} in ${show(added.file)} has the same body as ${clip(original.name)} in ${show(original.file)}:${original.line}`,
    );
  if (copies.length > MAX_LISTED) lines.push(`- and ${copies.length - MAX_LISTED} more`);
  const advice = ['Use the existing one instead of a copy. Export it, or move it to a shared module, if you need to.'];
  if (copies.some(({ added, original }) => added.file !== original.file)) {
    advice.push('If you are moving it, remove it from the old file: then it is no duplicate.');
  }
  if (copies.some(({ ignored }) => ignored === '')) advice.push(ignoreLacksReason('duplicates'));
  return [
    `This adds ${copies.length > 1 ? 'functions' : 'a function'} that the project already has:`,
    ...lines,
    advice.join(' '),
  ].join('\n');
}

const hintOf = ({ added: { file, name }, original, ignored }: Found): Hint => ({
  file,
  name,
  candidates: [`${original.file} :: ${original.name}`],
  answer: ignored ? 'ignored' : undefined,
});

async function copiesIn(additions: Additions): Promise<{ found: Found[]; cutShort?: string }> {
  const { copiedFunctions } = await import('../catalog/functions/catalog.lazy.js');
  const { copies, cutShort } = copiedFunctions(additions);
  const found = copies.map((copy) => ({ ...copy, ignored: ignoreReason('duplicates', copy.added, additions.added) }));
  return { found, cutShort };
}

function findingOf({ added, original, ignored }: Found, project: Project): Finding {
  const place = `${project.show(joinPath(project.root, original.file))}:${original.line}`;
  const fact = `${clip(added.name)} has the same body as ${clip(original.name)} in ${place}`;
  const remedy = `Use that one, and export or move it if need be.${ignored === '' ? ` ${ignoreLacksReason('duplicates')}` : ''}`;
  return { ...placeOf(project, added), message: ignored ? `${fact}: ${ignored}` : `${fact}. ${remedy}` };
}

export default defineGate({
  id: 'duplicates',
  kind: 'procedural',
  traits: { judges: 'guarded-writes', searchesFunctions: true, judgesChanges: true },
  description: 'Names the existing function when a write adds a copy of it.',
  defaultMode: 'warn',

  async before(context) {
    const additions = await additionsOf(context);
    if (!additions) return undefined;
    const { found, cutShort } = await copiesIn(additions);
    const open = found.filter(({ ignored }) => !ignored);
    const details = { cutShort, hints: found.map(hintOf) };
    return open.length > 0
      ? deny(describe(open, context.project), { ...details, reason: 'deny-duplicate' })
      : pass(details);
  },

  async finish(context) {
    const additions = await additionsOfChange(context);
    if (!additions) return undefined;
    const { found, cutShort } = await copiesIn(additions);
    const findings = (isWaived: boolean): Finding[] =>
      found.filter(({ ignored }) => !!ignored === isWaived).map((copy) => findingOf(copy, context.project));
    return objectTo(findings(false), { reason: 'deny-duplicate', cutShort, waivers: findings(true) });
  },

  missingFromLog: sourceTextMissing,
});
