import { expect } from 'vitest';
import { scratchFolder } from './files.js';

/** An environment in which no host has personal settings. */
export function emptyHome() {
  const home = scratchFolder({}, 'home-');
  return { HOME: home, XDG_CONFIG_HOME: `${home}/.config`, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', COPILOT_HOME: '' };
}

/** `problems` has the level and code of each finding above a note. */
export function doctor(project, args = [], env = {}) {
  const { stdout, stderr, status } = project.cli(['doctor', '--json', ...args], {
    env: { ...emptyHome(), ...project.env, ...env },
  });
  expect(stderr).toBe('');
  const report = JSON.parse(stdout);
  for (const { fix } of report.findings) expect(fix).toMatch(/\w/);
  return {
    ...report,
    status,
    problems: report.findings.filter(({ level }) => level !== 'note').map(({ level, code }) => `${level} ${code}`),
    text: (wanted) =>
      report.findings
        .filter(({ code }) => code === wanted)
        .map(({ message, fix }) => `${message} ${fix}`)
        .join('\n'),
  };
}
