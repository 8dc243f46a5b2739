// These tests meet the package only as its users do, so nothing in this folder imports a source file.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { jsonKeys, missingFrom, PACKAGE_ROOT, PLAIN_ENV, RELEASE, released } from './released.js';

export const HOST_FILES = {
  cursor: '.cursor/hooks.json',
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/preflight.json',
};

const realName = (stored) => stored.replace(/(^|[/\\])dot-/g, '$1.').replace(/\.txt$/, '');

/** A copy of the project that the release left, with today's package installed and no new `init`. */
export function storedProject({ disabled = false } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'release-'));
  const env = { ...PLAIN_ENV, USER: 'dev', HOME: mkdtempSync(join(tmpdir(), 'home-')), CLAUDE_PROJECT_DIR: root };
  const path = (file) => join(root, file);
  const read = (file) => readFileSync(path(file), 'utf8');
  const write = (file, content) => {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), content);
  };

  for (const folder of disabled ? ['project', 'disabled'] : ['project']) {
    for (const entry of readdirSync(join(RELEASE, folder), { recursive: true, withFileTypes: true })) {
      const stored = join(entry.parentPath, entry.name);
      if (entry.isFile()) write(realName(relative(join(RELEASE, folder), stored)), readFileSync(stored));
    }
  }
  mkdirSync(path('node_modules'));
  symlinkSync(PACKAGE_ROOT, path('node_modules/preflight-gate'), 'junction');
  for (const args of ['init -q', 'add -A']) execFileSync('git', args.split(' '), { cwd: root, env, stdio: 'pipe' });

  /**
   * Runs `preflight ARGS --json` and returns what it printed, for `log` as a list. The output must still have every key
   * that `json-keys.json` lists under `name`.
   */
  async function json(name, args, status = 0) {
    const command = [join(PACKAGE_ROOT, 'dist/preflight.cjs'), ...args, '--json'];
    const child = spawn(process.execPath, command, { cwd: root, env });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    expect({ status: child.exitCode, stderr }, stdout).toEqual({ status, stderr: '' });
    const output = args[0] === 'log' ? jsonLines(stdout) : JSON.parse(stdout);
    expect(missingFrom(jsonKeys(output), released('json-keys.json')[name]), `lost keys of "${name}"`).toEqual([]);
    return output;
  }

  /** The different command lines of ours in a host's file. */
  function registeredLines(host) {
    const strings = read(HOST_FILES[host]).match(/"(?:[^"\\]|\\.)*"/g);
    return [...new Set(strings.filter((each) => each.includes('hook.cjs')).map((each) => JSON.parse(each)))];
  }

  /** The hook's reply to `payload`, sent as the host would. */
  function send(line, payload) {
    const { stdout, stderr, status } = spawnSync('sh', ['-c', line], {
      cwd: root,
      env,
      input: JSON.stringify(payload),
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  function writePayload(host, session, file) {
    const values = { root, session, file, call: randomUUID() };
    const template = JSON.stringify(released('write-payloads.json')[host]);
    return JSON.parse(template.replace(/\{(\w+)\}/g, (_, key) => JSON.stringify(values[key]).slice(1, -1)));
  }

  return { root, path, read, write, json, registeredLines, send, writePayload };
}

export const jsonLines = (lines) =>
  lines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
