import { run } from './hook.js';
import { readInput } from './stdio.js';

run({ launcher: 1, host: 'claude', via: 'plugin', input: readInput() });
