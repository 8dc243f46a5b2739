import { HOST_NAMES, isHostName } from '../../hosts/index.js';
import { run } from '../../hosts/entry/hook.js';
import { readInput } from '../../hosts/entry/stdio.js';
import { defineCommand, UsageError } from '../command.js';

export default defineCommand({
  summary: 'Judge one hook event: the payload on stdin, the reply on stdout.',
  operands: ['HOST'],
  flags: {},
  run(_, [host]) {
    if (!isHostName(host)) throw new UsageError(`"${host}" is not a host. Use one of: ${HOST_NAMES.join(', ')}.`);
    run({ launcher: 1, host, via: 'command', input: readInput() });
    return 0;
  },
});
