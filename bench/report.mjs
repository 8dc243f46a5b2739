// Times `preflight report` and `preflight log` on a generated log. Usage: node bench/report.mjs [records]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeSampleLog } from './report/sample-log.mjs';

const LIMITS = { seconds: 15, megabytes: 300 };
const records = Number(process.argv[2] ?? 1_000_000);
const cli = join(import.meta.dirname, '../dist/preflight.cjs');
const root = mkdtempSync(join(tmpdir(), 'preflight-bench-'));
const megabytesOf = (path) => statSync(path).size / 1e6;

function measure(args) {
  const started = performance.now();
  const options = { cwd: root, stdio: ['ignore', 'ignore', 'inherit', 'pipe'] };
  const { status, output } = spawnSync(process.execPath, ['--require', join(root, 'usage.cjs'), cli, ...args], options);
  if (status !== 0) throw new Error(`preflight ${args.join(' ')} exited with ${status}.`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return {
    seconds: (performance.now() - started) / 1000,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}

try {
  writeFileSync(join(root, 'preflight.config.json'), '{ "version": 1, "gates": {} }');
  writeFileSync(
    join(root, 'usage.cjs'),
    "process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));",
  );
  writeSampleLog(join(root, '.preflight/state'), { records, days: 90 });
  const audit = join(root, '.preflight/state/audit');
  const size = readdirSync(audit).reduce((sum, name) => sum + megabytesOf(join(audit, name)), 0);
  console.log(
    `${records} records, ${size.toFixed(0)} MB. Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`,
  );
  console.log('| Command | Wall | CPU | Peak memory |\n|---|---|---|---|');
  for (const args of [['report'], ['report', '--html', 'report.html'], ['log', '--limit', '50'], ['log', '--json']]) {
    const { seconds, cpu, megabytes } = measure(args);
    console.log(
      `| \`${args.join(' ')}\` | ${seconds.toFixed(1)} s | ${cpu.toFixed(1)} s | ${megabytes.toFixed(0)} MB |`,
    );
    if (args[0] === 'report' && (seconds > LIMITS.seconds || megabytes > LIMITS.megabytes)) process.exitCode = 1;
  }
  console.log(`\nThe page is ${megabytesOf(join(root, 'report.html')).toFixed(1)} MB.`);
  if (process.exitCode) console.log(`report is over its limit of ${LIMITS.seconds} s and ${LIMITS.megabytes} MB.`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
