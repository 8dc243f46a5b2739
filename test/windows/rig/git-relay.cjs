// Loaded into each Node under Wine, which has no git. It hands calls of git to git-server.mjs, through files.
const childProcess = process.getBuiltinModule('node:child_process');
const { existsSync, readFileSync, renameSync, writeFileSync } = process.getBuiltinModule('node:fs');

let calls = 0;

function relay(args, { cwd = process.cwd(), input, encoding }) {
  const file = `C:/rig/git/${process.pid}-${Date.now()}-${calls++}`;
  writeFileSync(file, JSON.stringify({ args, cwd, input }));
  renameSync(file, `${file}.call`);
  while (!existsSync(`${file}.result`)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  const { status, stdout } = JSON.parse(readFileSync(`${file}.result`, 'utf8'));
  const bytes = Buffer.from(stdout, 'base64');
  return { status, stdout: encoding === 'utf8' ? bytes.toString() : bytes };
}

const { spawnSync, execFile } = childProcess;
childProcess.spawnSync = (program, ...rest) => (program === 'git' ? relay(...rest) : spawnSync(program, ...rest));
childProcess.execFile = (program, ...rest) => {
  if (program !== 'git') return execFile(program, ...rest);
  const { status, stdout } = relay(...rest);
  rest[2](status === 0 ? null : new Error(`git ended with ${status}`), stdout);
};
