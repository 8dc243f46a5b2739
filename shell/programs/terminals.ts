import { inFolder, unknownProgram, type Invocation, type Programs } from '../invocation.js';
import { HOLE } from '../values.js';
import { parseOptions } from './options.js';
import { listed } from './tables.js';
import { runLine } from './wrappers.js';

// What runs in another terminal is judged like any command, but the agent is shown none of its output.

const STARTS = 'new-session new new-window neww split-window splitw respawn-pane respawnp run-shell run';
const NAMED_KEY = /^(?:[CMS]-.+|Escape|Tab|BSpace|Up|Down|Left|Right)$/;

const typed = (key: string): string =>
  listed('Enter C-m C-j KPEnter', key) ? '\n' : key === 'Space' ? ' ' : NAMED_KEY.test(key) ? '' : key;

function tmuxCommand(call: Invocation, [command = '', ...args]: string[]): void {
  const options = parseOptions(args, '-t -s -n -c -e -x -y -F -N', true);
  // A pane may have gone to any folder since it started.
  if (listed('send-keys send', command))
    call.script(options.operands.map(typed).join(''), call.scope.fork({ cwd: HOLE }));
  else if (listed(STARTS, command)) runLine(call, options.operands, inFolder(call.scope, options.value('-c')));
}

export const TERMINALS: Programs = {
  tmux(call) {
    const commands: string[][] = [[]];
    for (const word of parseOptions(call.args, '-L -S -f', true).operands)
      if (word === ';') commands.push([]);
      else commands.at(-1)?.push(word);
    for (const command of commands) tmuxCommand(call, command);
    unknownProgram(call);
  },
  screen(call) {
    const options = parseOptions(call.args, '-S -c -t -p -h -Logfile', true);
    if (options.has('-m')) runLine(call, options.operands);
    unknownProgram(call);
  },
};
