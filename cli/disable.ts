import { defineCommand } from './command.js';

export default defineCommand({ summary: 'Not built yet.', flags: {}, run: () => 2 });
