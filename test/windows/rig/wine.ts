import { spawn, spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { escapeRegex } from '../../../shell/values.js';
import { commitAll, git, PACKAGE_ROOT, scratchFolder, writeFiles } from '../../support/files.js';
import { projectAt } from '../../support/project.js';
import { WINDOWS_NODE } from './install.js';

/** A new Windows of Wine's, with Node on its PATH. It takes several seconds, so a test file starts one. */
export function startWine() {
  const home = scratchFolder({}, 'wine-');
  const drive = join(home, 'prefix/drive_c');
  const wineEnv = {
    PATH: process.env.PATH,
    HOME: home,
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: join(home, 'prefix'),
    WINEPATH: 'C:\\nodejs',
    WINEDEBUG: '-all',
    // Or else Wine offers to download .NET and a browser.
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    PREFLIGHT_BACKGROUND_INDEX: '0',
  };

  function start(program, ...args) {
    const log = openSync(join(home, 'log'), 'w+');
    const { status } = spawnSync(program, args, { env: wineEnv, stdio: [log, log, log], timeout: 300_000 });
    closeSync(log);
    expect(status, readFileSync(join(home, 'log'), 'utf8')).toBe(0);
  }

  mkdirSync(wineEnv.WINEPREFIX);
  // Without a server that stays, each call would boot Wine again.
  start('wineserver', '--persistent=120');
  start('wine', 'winecfg', '-v', 'win10');
  // Wine's powershell.exe does nothing, and says that it succeeded.
  rmSync(join(drive, 'windows/system32/WindowsPowerShell'), { recursive: true });
  cpSync(WINDOWS_NODE, join(drive, 'nodejs/node.exe'));
  mkdirSync(join(drive, 'rig/git'), { recursive: true });
  for (const name of ['driver.cjs', 'git-relay.cjs']) cpSync(join(import.meta.dirname, name), join(drive, 'rig', name));
  const gitServer = spawn(process.execPath, [join(import.meta.dirname, 'git-server.mjs'), drive], {
    env: { PATH: process.env.PATH, HOME: home },
    stdio: ['pipe', 'inherit', 'inherit'],
  });

  const pathOnDrive = new RegExp(`${escapeRegex(drive)}(.*)`, 'g');
  const onWindows = (text) => text.replace(pathOnDrive, (_, path) => `C:${path.replaceAll('/', '\\')}`);
  const withWindowsPaths = (value) =>
    JSON.stringify(value, (_, part) => (typeof part === 'string' ? onWindows(part) : part));

  /** Like spawnSync with cmd as the shell. Paths in the options, and in the JSON of `input`, become Windows paths. */
  function run(line, { cwd, env, input }) {
    const job = join(drive, 'rig/job.json');
    writeFileSync(job, withWindowsPaths({ line, cwd, env, input: input && withWindowsPaths(JSON.parse(input)) }));
    start('wine', 'C:\\nodejs\\node.exe', 'C:\\rig\\driver.cjs', onWindows(job));
    return JSON.parse(readFileSync(job, 'utf8'));
  }

  /** A repository in `C:\NAME` as Git for Windows checks one out, with CRLF, and the package installed. */
  function project(name, files) {
    const root = join(drive, name);
    const withCrlf = Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]);
    writeFiles(root, { ...Object.fromEntries(withCrlf), '.gitignore': 'node_modules\r\n' });
    for (const part of ['dist', 'presets', 'package.json', 'schema.json'])
      cpSync(join(PACKAGE_ROOT, part), join(root, 'node_modules/preflight-gate', part), { recursive: true });
    git(root, 'init', '-q');
    git(root, 'config', 'core.autocrlf', 'true');
    commitAll(root);
    const program = onWindows(join(root, 'node_modules/preflight-gate/dist/preflight.cjs'));
    return {
      ...projectAt(root),
      cli: (args, { cwd = root, env } = {}) => run(`node "${[program, ...args].join('" "')}"`, { cwd, env }),
      runHook: (line, { cwd, input }) => run(line, { cwd, input }),
    };
  }

  function stop() {
    gitServer.kill();
    // This ends only the processes of this prefix.
    spawnSync('wineserver', ['--kill'], { env: wineEnv });
    spawnSync('wineserver', ['--wait'], { env: wineEnv });
  }

  return { run, project, stop };
}
