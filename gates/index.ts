import type { Gate } from './engine/gate.js';

/** Every built-in gate, in the order that their messages appear. A gate that is off is never loaded. */
export const builtInGates: Record<string, () => Promise<{ default: Gate }>> = {
};
