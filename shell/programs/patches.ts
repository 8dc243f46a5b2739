import { parseOptions, type Options } from './options.js';
import { patchWrites } from '../patch/patch-writes.js';
import { inFolder, inputOf, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { streamText } from '../streams.js';
import { HOLE, isKnown, type Stream } from '../values.js';

interface PatchOptions {
  strip?: number;
  reverse?: boolean;
}

function applyPatch(scope: Scope, patch: Stream, { strip, reverse }: PatchOptions = {}): void {
  const text = streamText(scope, patch, true);
  scope.effects.step(text.length >> 8);
  if (!isKnown(text) || !isKnown(scope.cwd)) scope.effects.unknown('target', 'the files of a patch');
  const writes = isKnown(scope.cwd) ? patchWrites(text, scope.cwd, strip) : [];
  // The patch was tried on the files as they are on disk, which this line may have changed since.
  const stale = writes.map(({ change, source, path }) => change === 'write' && scope.effects.written(source ?? path));
  for (const [at, { path, ...write }] of writes.entries()) scope.write(path, reverse || stale[at] ? {} : write);
}

function patchOptions(options: Options, defaultStrip?: number): PatchOptions {
  const strip = options.value('-p --strip');
  return { strip: strip === undefined ? defaultStrip : Number(strip), reverse: options.has('-R --reverse') };
}

const patchAt = (call: Invocation, scope: Scope, file: string): Stream =>
  call.input(file === '-' ? file : scope.path(file));

export function gitApply(call: Invocation, args: string[], scope: Scope): void {
  const options = parseOptions(args, '-p -C --directory --exclude --include --whitespace');
  if (options.has('--check --stat --numstat --summary --cached') && !options.has('--apply')) return;
  const patch = inputOf({ ...call, input: (file) => patchAt(call, scope, file) }, options.operands);
  applyPatch(inFolder(scope, options.value('--directory')), patch, patchOptions(options, 1));
}

export const PATCH_TOOLS: Programs = {
  'apply_patch applypatch': ({ args, scope, stdin }) => applyPatch(scope, args.length > 0 ? args : stdin),
  patch: (call) => {
    const options = parseOptions(call.args, '-p --strip -i --input -d --directory -o --output -r -F -z -B');
    const [original, patchFile] = options.operands;
    const scope = inFolder(call.scope, options.value('-d --directory'));
    const target = options.value('-o --output') ?? original;
    const file = options.value('-i --input') ?? patchFile;
    if (options.has('--dry-run -C')) return;
    if (target !== undefined) return scope.write(target === '-' ? '' : target || HOLE);
    applyPatch(scope, patchAt(call, scope, file || '-'), patchOptions(options));
  },
};
