// How often the `reuse` gate names the function that a write repeats, and how often it speaks for nothing.
// Usage: node bench/reuse.mjs [--repos FOLDER] [--corpora FILE] [--sensitivity LEVEL] [--no-jscpd] [--verbose] [CASES...]
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from './median.mjs';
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
/** A busy machine cuts searches short, which says nothing of the ranking. */
const RETRIES = 3;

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
  let retried = 0;
  const results = cases.flatMap((each, place) => {
    const { kind, file, name, query, originals } = each;
    const resultOf = (measured, named) => {
      const hit = named.some((claim) => kind === 'unique' || originals.includes(claim));
      if (flags.verbose && hit === (kind === 'unique'))
        console.log(`${measured}: ${file} :: ${name}${named.map((claim) => `\n    ${claim}`).join('')}`);
      return { measured, hit };
    };
    let reply = namedByHook(repo, file, writeOf(root, each));
    for (let left = RETRIES; left > 0 && reply.isCutShort; left--, retried++)
      reply = namedByHook(repo, file, writeOf(root, each));
    const write = { ...reply, ...resultOf(kind, reply.named), paired: paired[place] };
    return query ? [write, resultOf('query', firstFive(repo, query))] : write;
  });
  const [ms, bareMs] = ['ms', 'bareMs'].map((key) => median(results.flatMap((result) => result[key] ?? [])));
  console.log(
    `${cases[0].corpus ?? cases[0].repo}: ${repo.index.indexed} files indexed in ${(repo.index.ms / 1000).toFixed(1)} s. ` +
      `A write took ${ms.toFixed(0)} ms, ${(ms / bareMs).toFixed(1)} times bare Node. Searches cut short and tried again: ${retried}.`,
  );
  return results;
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
  console.log(`${basename(path)}, at sensitivity ${flags.sensitivity}:`);
  console.table(rows);
}

// held-out.jsonl runs only when it is named, so that no one comes to tune on it.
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
