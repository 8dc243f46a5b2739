// Answers git-relay.cjs with this system's git, until its input closes.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, watch, writeFileSync } from 'node:fs';

const drive = process.argv[2];
const spool = `${drive}/rig/git`;
const onLinux = (text) => (/^C:[\\/]/i.test(text) ? drive + text.slice(2).replaceAll('\\', '/') : text);

function answer(file) {
  const { args, cwd, input } = JSON.parse(readFileSync(`${file}.call`, 'utf8'));
  // `verify` names the repository's objects here, by a path that Git for Windows would take.
  const alternates = `${onLinux(cwd)}/.git/objects/info/alternates`;
  if (existsSync(alternates)) writeFileSync(alternates, onLinux(readFileSync(alternates, 'utf8')));
  const { status, stdout } = spawnSync('git', args.map(onLinux), { cwd: onLinux(cwd), input });
  writeFileSync(file, JSON.stringify({ status, stdout: stdout?.toString('base64') ?? '' }));
  renameSync(file, `${file}.result`);
}

// A call's file stays. Wine fails a rename if the new name is gone the moment after.
function answerAll() {
  const calls = readdirSync(spool).flatMap((name) => (name.endsWith('.call') ? `${spool}/${name.slice(0, -5)}` : []));
  for (const file of calls) if (!existsSync(`${file}.result`)) answer(file);
}

watch(spool, answerAll);
answerAll();
process.stdin.resume().on('end', () => process.exit());
