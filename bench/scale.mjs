// Times the built hook and `preflight find` in generated monorepos, taking turns between the sizes.
// `init` indexes them, and --no-index removes that index again.
// Usage: node bench/scale.mjs [--no-index] [--runs N] [FILES...]
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from './median.mjs';
import { casesFor, cli, GATES, PACKAGE_ROOT, run } from './scale/cases.mjs';
import { changeFiles, generateMonorepo } from './scale/monorepo.mjs';

const MAX_SPREAD = 0.1;
const MAX_MEGABYTES = 300;
const MAX_FILES = 100_000;
// A passing call is short, so it takes more runs to see 10% through the noise.
const EXTRA_RUNS = 12;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' }, 'no-index': { type: 'boolean' } },
});
const sizes = positionals.length > 0 ? positionals.map(Number) : [1000, 10_000, MAX_FILES];
const runs = Number(flags.runs);
if (
  ![runs, ...sizes].every((number) => Number.isInteger(number) && number > 0) ||
  sizes.some((size) => size < 200 || size > MAX_FILES)
) {
  console.error(`Usage: node bench/scale.mjs [--no-index] [--runs N] [FILES...], with 200 to ${MAX_FILES} files.`);
  process.exit(2);
}

const shown = ({ ms, megabytes }) => `${ms.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`;

function createRepo(scratch, size, index) {
  console.error(`Generating ${size} files`);
  const root = join(scratch, `repo-${index}`);
  // A bare environment: NODE_EXTRA_CA_CERTS or a personal policy would change the figures.
  const repo = {
    root,
    size,
    env: { PATH: process.env.PATH, HOME: scratch, CLAUDE_PROJECT_DIR: root, PREFLIGHT_BACKGROUND_INDEX: '0' },
  };
  generateMonorepo(root, size, GATES);
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(PACKAGE_ROOT, join(root, 'node_modules/preflight-gate'), 'junction');
  const setup = run(repo, cli('init', '--host', 'claude', '--json'), { memory: true });
  const built = JSON.parse(setup.stdout).index;
  changeFiles(root, size);
  if (built) {
    console.error(`init with an index of ${(built.bytes / 2 ** 20).toFixed(0)} MB: ${shown(setup)}`);
    if (flags['no-index']) rmSync(join(root, built.file));
  }
  return { ...repo, isIndexed: built && !flags['no-index'], cases: casesFor(repo) };
}

/** One case in every repository. The run that measures memory comes first, and fills the caches. */
function measure(repos, index) {
  const results = repos.map((repo) => ({
    megabytes: run(repo, repo.cases[index].next(), { memory: true }).megabytes,
    times: [],
    misses: 0,
  }));
  for (let round = 0; round < runs * (repos[0].cases[index].often ? EXTRA_RUNS : 1); round++) {
    for (const [place, repo] of repos.entries()) {
      const { ms, answered } = run(repo, repo.cases[index].next());
      results[place].times.push(ms);
      if (!answered) results[place].misses++;
    }
  }
  return results.map(({ times, ...rest }) => ({ ...rest, ms: median(times), runs: times.length }));
}

function shortfalls({ label, often, limitMs = Infinity }, results) {
  const times = results.map(({ ms }) => ms);
  const spread = Math.max(...times) / Math.min(...times) - 1;
  if (often) console.error(`${label}: the sizes differ by ${(100 * spread).toFixed(1)}%`);
  return [
    often && spread > MAX_SPREAD && `${label}: the sizes differ by more than ${100 * MAX_SPREAD}%`,
    ...results.flatMap(({ ms, megabytes, misses, runs: count }, place) =>
      [
        ms > limitMs && `over ${limitMs} ms`,
        megabytes > MAX_MEGABYTES && `over ${MAX_MEGABYTES} MB`,
        misses > 0 && `the expected answer was missing in ${misses} of ${count} runs`,
      ]
        .filter(Boolean)
        .map((fault) => `${label}, ${sizes[place]} files: ${fault}`),
    ),
  ].filter(Boolean);
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-bench-')));
try {
  const repos = sizes.map((size, index) => createRepo(scratch, size, index));
  const [rows, faults] = [{}, []];
  for (const [index, benchCase] of repos[0].cases.entries()) {
    const results = measure(repos, index);
    rows[benchCase.label] = Object.fromEntries(
      results.map((result, place) => [`${sizes[place]} files`, shown(result)]),
    );
    faults.push(...shortfalls(benchCase, results));
  }
  console.log(
    `Median wall time and Node's peak memory. Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`,
  );
  console.table(rows);
  for (const repo of repos.filter(({ isIndexed }) => isIndexed)) {
    const update = run(repo, cli('index', '--json'), { memory: true });
    console.log(`Updating the index of ${repo.size} files, ${JSON.parse(update.stdout).read} read: ${shown(update)}`);
  }
  for (const fault of faults) console.log(`Missed: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
