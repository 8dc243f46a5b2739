import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const CACHE = join(homedir(), '.cache/preflight-gate-tests');

const PACKAGES = {
  powershell: ['powershell=7.6.6'],
  windowsNode: ['nodejs=20.20.0', '--platform', 'win-64'],
  actionlint: ['actionlint=1.7.12'],
};

const folderOf = (name) => join(CACHE, `${name}-${PACKAGES[name][0].split('=')[1]}`);

export const POWERSHELL_FOLDER = join(folderOf('powershell'), 'powershell');
export const WINDOWS_NODE = join(folderOf('windowsNode'), 'node.exe');
export const ACTIONLINT = join(folderOf('actionlint'), 'bin/actionlint');

function install(name) {
  const folder = folderOf(name);
  // Written last, so that an install that was cut short is done again.
  const mark = join(folder, 'installed');
  if (existsSync(mark)) return;
  rmSync(folder, { recursive: true, force: true });
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', ...PACKAGES[name]];
  const { status, error, stdout, stderr } = spawnSync('micromamba', args, { encoding: 'utf8' });
  if (error) throw new Error(`These tests get ${PACKAGES[name][0]} with micromamba. Put micromamba on the PATH.`);
  if (status !== 0) throw new Error(`micromamba could not install ${PACKAGES[name][0]}:\n${stdout}${stderr}`);
  writeFileSync(mark, '');
}

/** Runs once, before all the tests of this folder. */
export function setup() {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('These tests need Linux on x86-64.');
  if (spawnSync('wine', ['--version']).error)
    throw new Error('These tests need Wine. On Debian: apt-get install --no-install-recommends wine wine64');
  Object.keys(PACKAGES).forEach(install);
}
