import { spawnSync } from 'node:child_process';
import { scratchFolder } from '../../support/files.js';
import { POWERSHELL_FOLDER } from './install.js';

/** With this in its environment, a process finds PowerShell, and PowerShell calls nobody and leaves nothing in HOME. */
export const powerShellEnv = (home = scratchFolder({}, 'home-')) => ({
  PATH: `${POWERSHELL_FOLDER}:${process.env.PATH}`,
  HOME: home,
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
});

export const runInPowerShell = (line, { env, ...options }) =>
  spawnSync('pwsh', ['-NoProfile', '-NonInteractive', '-Command', line], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 500_000,
    ...options,
    env: { ...powerShellEnv(), ...env },
  });
