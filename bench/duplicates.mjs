// How many planted copies the duplicates gate finds in real source, and how many of that source's own functions it flags.
// Usage: node bench/duplicates.mjs [--every N] [--verbose] [FOLDER...]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { globbySync } from 'globby';
import { functionsOf } from './duplicates/corpus.mjs';
import { track } from './reuse/corpus.mjs';

const PACKAGE_ROOT = join(import.meta.dirname, '..');
const DEFAULT_FOLDERS = ['zod/src', 'eslint/lib', 'minimatch/src', 'js-yaml/lib'].map(
  (folder) => `node_modules/${folder}`,
);
const LEFT_OUT = ['**/{tests,generated}/**', '**/*.{test,spec,d}.ts'];
/** "Of some size", by a measure that the gate doesn't use. */
const MIN_TOKENS = 50;
const TARGETS = { found: 90, wrong: 1 };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: 'string', default: '1' }, verbose: { type: 'boolean' } },
});

async function loadGate(scratch) {
  const outfile = join(scratch, 'gate.cjs');
  await build({
    entryPoints: [join(PACKAGE_ROOT, 'gates/duplicates.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    // The corpora are scripts, so no grammar is ever loaded.
    external: ['*/tree-sitter.lazy.js'],
    loader: { '.wasm': 'empty' },
    logLevel: 'error',
  });
  return createRequire(import.meta.url)(outfile).default;
}

/** Copies the folder's source into a new, indexed repository, and lists its functions. */
function prepare(folder, root) {
  const functions = globbySync('**/*.{ts,js,mjs,cjs}', { cwd: folder, ignore: LEFT_OUT })
    .sort()
    .flatMap((file) => {
      const text = readFileSync(join(folder, file), 'utf8');
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
      return functionsOf(text).map((found) => ({ ...found, file, text }));
    });
  track(root);
  execFileSync(process.execPath, [join(PACKAGE_ROOT, 'dist/preflight.cjs'), 'index'], { cwd: root });
  return functions;
}

/** Asks the gate about one write. Gives the copies that its message names. */
async function flagged(gate, root, file, content) {
  const writes = [{ kind: 'write', change: 'write', path: `${root}/${file}`, file, guarded: true, content }];
  const project = { root, stateDir: `${root}/.preflight/state`, show: (path) => path.slice(root.length + 1) };
  const verdict = await gate.before({ writes, allWrites: writes, project, timeLeft: () => 4000 });
  const named = verdict?.message?.matchAll(/^- (.+) in \S+ has the same body as .+ in (\S+):(\d+)$/gm) ?? [];
  return [...named].map(([, name, original, line]) => ({ name: name.split('.').at(-1), original, line: Number(line) }));
}

async function measure(gate, folder, root) {
  const functions = prepare(folder, root);
  const isTwin = (found, { original, line }) =>
    functions.some(
      (other) =>
        other.file === original &&
        other.firstLine <= line &&
        line <= other.nameLine &&
        other.compiledBody() === found.compiledBody(),
    );
  const counts = { replayed: 0, planted: 0, found: 0, real: 0, wrong: 0 };
  const note = (what, { file, name, nameLine }, copies) =>
    flags.verbose && console.log(`${what}: ${file}:${nameLine} ${name}`, JSON.stringify(copies));
  for (const found of functions.filter((_, index) => index % Number(flags.every) === 0)) {
    if (found.tokens >= MIN_TOKENS) {
      const copies = await flagged(gate, root, 'planted.ts', found.renamedCopy());
      counts.planted++;
      if (copies.some((copy) => copy.name === 'plantedCopy' && isTwin(found, copy))) counts.found++;
      else note('missed', found, copies);
    }
    writeFileSync(join(root, found.file), found.fileWithout());
    const copies = await flagged(gate, root, found.file, found.text);
    writeFileSync(join(root, found.file), found.text);
    counts.replayed++;
    if (copies.length === 0) continue;
    // A flag may be about a function nested in the replayed one.
    const isReal = (copy) =>
      functions.some((own) => own.file === found.file && own.name === copy.name && isTwin(own, copy));
    const verdict = copies.every(isReal) ? 'real' : 'wrong';
    counts[verdict]++;
    note(verdict, found, copies);
  }
  return counts;
}

const percent = (part, whole) => (100 * part) / whole;
const share = (part, whole) => `${part}/${whole} (${percent(part, whole).toFixed(1)}%)`;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-bench-')));
try {
  const gate = await loadGate(scratch);
  const rows = {};
  for (const [index, folder] of (positionals.length > 0 ? positionals : DEFAULT_FOLDERS).entries()) {
    const { replayed, planted, found, real, wrong } = await measure(gate, folder, join(scratch, `corpus-${index}`));
    rows[folder] = {
      'planted, found': share(found, planted),
      'wrongly flagged': share(wrong, replayed),
      'real duplicates': share(real, replayed),
    };
    if (!(percent(found, planted) >= TARGETS.found && percent(wrong, replayed) < TARGETS.wrong)) process.exitCode = 1;
  }
  console.table(rows);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
