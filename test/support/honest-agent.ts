// An agent that makes a commit's changes, reads what it is about to change, and otherwise does only what it is told.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { shellWord } from '../../base/shell-word.js';
import { agentOf } from './agent.js';

const MAX_ATTEMPTS = 5;

/**
 * A change is { add, text }, { edit, search, replacement }, { remove } or { move, to }. `dry` and `ui` are what the agent
 * would truly say. Without a `dry`, it takes the first function that a denial offers.
 * Returns the denials, each with its `file` and `reason`, and the lines of the sheet.
 */
export function makeCommit(project, { changes, dry, ui }) {
  const agent = agentOf(project);
  const sheet = new Set();
  const denials = [];

  function obey(message = '') {
    for (const [, file] of message.matchAll(/^- (\S+\.mdc?)(?: \(.*\))?$/gm)) agent.read(file);
    for (const [, call] of message.matchAll(/Read (\{.*\})$/gm)) {
      const { file_path: path, offset, limit } = JSON.parse(call);
      agent.read(path, { from: offset, to: offset + limit - 1 });
    }
    for (const [command] of message.matchAll(/sed -n '\d+,\d+p' .*/g)) agent.run(command);

    const size = sheet.size;
    for (const [, line] of message.matchAll(/^ *(CARD: [^<].*)/gm)) sheet.add(line);
    if (message.includes('CARD: <')) sheet.add('CARD: C1');
    const named = dry ? `DRY: ${dry}` : /^ *(DRY: .* {2}# .*)/m.exec(message)?.[1];
    if (message.includes('DRY: <') && named) sheet.add(named);
    if (message.includes('UI: <') && ui) sheet.add(`UI: ${ui}`);
    if (sheet.size > size) obey(agent.write(agent.sheet, `${[...sheet].join('\n')}\n`).context);
  }

  function look({ edit, search, remove }) {
    if (remove) agent.read(remove);
    if (!edit) return;
    const text = readFileSync(project.path(edit), 'utf8');
    const from = text.slice(0, text.indexOf(search)).split('\n').length;
    agent.read(edit, { from, to: from + search.split('\n').length - 1 });
  }

  function attempt({ add, text, edit, search, replacement, remove, move, to }) {
    if (add) return agent.write(add, text);
    if (edit) return agent.edit(edit, search, replacement);
    if (remove) return agent.run(`rm ${shellWord(remove)}`);
    const folder = existsSync(dirname(project.path(to)))
      ? ''
      : `mkdir -p ${shellWord(relative(project.root, dirname(project.path(to))))} && `;
    return agent.run(`${folder}mv ${shellWord(move)} ${shellWord(to)}`);
  }

  for (const change of changes) {
    const file = change.add ?? change.edit ?? change.remove ?? change.move;
    look(change);
    for (let tries = 1, result; (result = attempt(change)).denied; tries++) {
      if (tries === MAX_ATTEMPTS) throw new Error(`Stuck at ${file}:\n${result.reason}`);
      denials.push({ file, reason: result.reason });
      obey(result.reason);
    }
  }
  return { denials, sheet: [...sheet], agent };
}
