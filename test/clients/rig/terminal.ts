import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { vi } from 'vitest';
import { scratchFolder } from '../../support/files.js';
import { offlineCommand } from './offline.js';

const KEY_PAUSE_MS = 600;
const PATIENCE = { timeout: 90_000, interval: 100 };

/** Runs `command` offline in a real terminal: a tmux server of the test's own. */
export function openTerminal(command, { cwd, env, columns = 150, rows = 36, ...surroundings }) {
  const server = join(scratchFolder({}, 't-'), 's');
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', server, ...args], { cwd, encoding: 'utf8' });
  const line = offlineCommand(command, { ...surroundings, env: { TERM: 'xterm-256color', ...env } });
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), ...line);

  const screen = () => tmux('capture-pane', '-p');
  const type = (text) => tmux('send-keys', '-l', text);
  const press = (...keys) => tmux('send-keys', ...keys);

  /** Resolves to the screen once it shows `text`. */
  const shows = (text) =>
    vi.waitFor(() => {
      const shown = screen();
      if (!shown.includes(text)) throw new Error(`"${text}" is not on the screen:\n${shown}`);
      return shown;
    }, PATIENCE);

  const hides = (text) => vi.waitUntil(() => !screen().includes(text), PATIENCE);

  /** Clicks the last place that shows `text`, as a terminal reports a mouse. */
  async function click(text) {
    const lines = (await shows(text)).split('\n');
    const row = lines.findLastIndex((each) => each.includes(text));
    const at = `${lines[row].lastIndexOf(text) + Math.ceil(text.length / 2)};${row + 1}`;
    type(`\x1b[<0;${at}M\x1b[<0;${at}m`);
  }

  /** Presses `keys` once the screen shows `text`, at a person's pace: clients take faster keys for a paste or a slip. */
  async function answer(text, ...keys) {
    await shows(text);
    for (const key of keys) {
      await setTimeout(KEY_PAUSE_MS);
      press(key);
    }
  }

  function enter(text) {
    type(text);
    return answer(text, 'Enter');
  }

  const pid = Number(tmux('display-message', '-p', '#{pane_pid}'));
  const isRunning = () => existsSync(`/proc/${pid}`);
  const ended = () => vi.waitUntil(() => !isRunning(), PATIENCE);
  /** The server ends with its program. A hang-up alone would leave that writing to its HOME for a while. */
  const close = () => isRunning() && process.kill(-pid, 'SIGKILL');

  return { screen, shows, hides, type, press, click, answer, enter, ended, close };
}
