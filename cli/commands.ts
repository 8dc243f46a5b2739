import type { Command } from './command.js';

/** Every command, in the order of the help text. */
export const commands: Record<string, () => Promise<{ default: Command }>> = {
};
