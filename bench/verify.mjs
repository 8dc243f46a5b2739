// Time and memory of `preflight verify` on a real repository's latest changes, with and without the search index.
// Usage: npm run bench:verify -- REPOSITORY [files] [rounds]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const [source, fileCount = 50, rounds = 3] = process.argv.slice(2);
if (!source) throw new Error('Name a git repository. It is cloned, and nothing in it is run or changed.');

const SOURCE_FILES = ['*.ts', '*.tsx', '*.js', '*.py', '*.go', '*.rs', '*.java', '*.sql'];
const POLICY = {
  paths: ['**'],
  gates: {
    reuse: {},
    duplicates: {},
    content: {
      rules: [{ paths: ['**/*.sql'], forbid: 'CREATE INDEX', unless: 'CONCURRENTLY' }, { forbid: 'debugger;' }],
    },
  },
};

const root = mkdtempSync(join(tmpdir(), 'preflight-bench-'));
const options = { cwd: root, encoding: 'utf8', env: { PATH: process.env.PATH, HOME: root }, maxBuffer: 2 ** 28 };
const git = (...args) => spawnSync('git', ['-c', 'core.hooksPath=.git/none', ...args], options).stdout;

/** Leaves the files that the last commits changed as uncommitted work. */
function makeDiff() {
  git('clone', '--quiet', '--shared', '--no-checkout', resolve(source), '.');
  git('reset', '--quiet');
  git('checkout-index', '--all');
  writeFileSync(join(root, 'preflight.config.json'), JSON.stringify(POLICY));
  git('add', '--all');
  for (const commit of git('rev-list', '--first-parent', '--max-count=1000', 'HEAD').split('\n')) {
    const files = git('diff', '--name-only', '-z', '--no-renames', commit, 'HEAD', '--', ...SOURCE_FILES).split('\0');
    if (files.length <= fileCount) continue;
    git('--literal-pathspecs', 'reset', '--quiet', commit, '--', ...files.slice(0, fileCount));
    git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message=base');
    return;
  }
  throw new Error(`The last commits change fewer than ${fileCount} source files.`);
}

/** The shell's `times` also counts the git processes. */
function measure(...args) {
  const probe = join(import.meta.dirname, 'scale/peak-memory.cjs');
  const command = [process.execPath, '--require', probe, join(import.meta.dirname, '../dist/preflight.cjs'), ...args];
  const started = performance.now();
  const { output } = spawnSync('bash', ['-c', '"$@"; times >&4', 'bash', ...command], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe', 'pipe'],
  });
  const cpu = [...output[4].matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, rest]) => sum + minutes * 60 + +rest,
    0,
  );
  return { wall: (performance.now() - started) / 1000, cpu, megabytes: output[3] / 1024, stdout: output[1] };
}

function row(name, prepare) {
  const runs = Array.from({ length: rounds }, () => (prepare(), measure('verify', '--json')));
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  const { files, findings } = JSON.parse(runs[0].stdout);
  const seconds = ['wall', 'cpu'].map((key) => `${median(key).toFixed(1)} s`);
  console.log(`| ${[name, files, findings.length, ...seconds, `${median('megabytes').toFixed(0)} MB`].join(' | ')} |`);
}

try {
  makeDiff();
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, median of ${rounds} rounds\n`);
  console.log('| Case | Files | Findings | Wall time | CPU time | Peak memory |\n|---|---|---|---|---|---|');
  row('Without an index', () => rmSync(join(root, '.preflight'), { recursive: true, force: true }));
  measure('index');
  row('With an index', () => undefined);
} finally {
  rmSync(root, { recursive: true, force: true });
}
