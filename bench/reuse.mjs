// How often the `reuse` gate names the function that a write repeats, and how often it speaks for nothing.
// Usage: node bench/reuse.mjs [--repos FOLDER] [--corpora FILE] [--sensitivity LEVEL] [--no-jscpd] [--verbose] [CASES...]
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { readCases, writeOf } from './reuse/cases.mjs';
import { copyCheckout, copyPackages, track } from './reuse/corpus.mjs';
import { firstFive, namedByHook, setUp } from './reuse/hook.mjs';
import { pairedByJscpd } from './reuse/jscpd.mjs';

/** Each has a share of its cases that it must reach, or stay within. */
const MEASURES = {
  rewrite: { label: 'rewrites named', least: 0.55 },
  twin: { label: 'twins named', least: 0.85 },
  unique: { label: 'false alarms', most: 0.1 },
  query: { label: 'find, in the first five', least: 0.85 },
};

const ownFile = (name) => join(import.meta.dirname, 'reuse', name);
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: 'string' },
    corpora: { type: 'string', default: ownFile('corpora.json') },
    sensitivity: { type: 'string', default: 'normal' },
    'no-jscpd': { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
});

function prepare(root, { corpus, repo, commit }) {
  const packages = JSON.parse(readFileSync(flags.corpora, 'utf8'))[corpus];
  if (repo && !flags.repos) throw new Error(`Give --repos FOLDER, which holds a checkout of ${repo}.`);
  if (!repo && !packages) throw new Error(`${flags.corpora} has no corpus "${corpus}". Give --corpora FILE.`);
  if (repo) copyCheckout(flags.repos, repo, commit, root);
  else copyPackages(packages, root);
  track(root);
}

/** One result for each case, and one for each query. `hit` means that an original was named, or for a unique function anything. */
function measure(cases, scratch) {
  const root = join(scratch, 'project');
  mkdirSync(root);
  prepare(root, cases[0]);
  const paired = flags['no-jscpd'] ? [] : pairedByJscpd(root, cases, join(scratch, 'jscpd'));
  const repo = setUp(root, scratch, flags.sensitivity);
  return cases.flatMap((each, place) => {
    const { kind, file, name, query, originals } = each;
    const resultOf = (measured, named) => {
      const hit = named.some((claim) => kind === 'unique' || originals.includes(claim));
      if (flags.verbose && hit === (kind === 'unique'))
        console.log(`${measured}: ${file} :: ${name}${named.map((claim) => `\n    ${claim}`).join('')}`);
      return { measured, hit };
    };
    const { named, ms } = namedByHook(repo, file, writeOf(root, each));
    const write = { ...resultOf(kind, named), paired: paired[place], ms };
    return query ? [write, resultOf('query', firstFive(repo, query))] : write;
  });
}

function report(path, results) {
  const rows = {};
  for (const [measured, { label, least = 0, most = 1 }] of Object.entries(MEASURES)) {
    const own = results.filter((result) => result.measured === measured);
    if (own.length === 0) continue;
    const share = (key) => own.filter((result) => result[key]).length / own.length;
    const shown = (key) => `${Math.round(share(key) * own.length)}/${own.length} (${Math.round(100 * share(key))}%)`;
    const target = least ? `at least ${Math.round(100 * least)}%` : `at most ${100 * most}%`;
    rows[label] = { preflight: shown('hit'), target, ...(own[0].paired !== undefined && { jscpd: shown('paired') }) };
    if (share('hit') < least || share('hit') > most) process.exitCode = 1;
  }
  const times = results.flatMap(({ ms }) => ms ?? []).sort((a, b) => a - b);
  const [median, longest] = [times[times.length >> 1], times.at(-1)].map(Math.round);
  console.log(`${basename(path)}, sensitivity ${flags.sensitivity}. A write took ${median} ms, at most ${longest}.`);
  console.table(rows);
}

const ownCases = ['packages.jsonl', ...(flags.repos ? ['monorepos.jsonl'] : [])].map(ownFile);
for (const path of positionals.length > 0 ? positionals : ownCases) {
  const results = [...readCases(path).values()].flatMap((cases) => {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-bench-')));
    try {
      return measure(cases, scratch);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
  report(path, results);
}
