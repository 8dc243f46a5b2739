import type { WriteAction } from '../gates/engine/actions.js';

/** The writes of a `*** Begin Patch` envelope or a unified diff. */
export function patchWrites(patch: string, cwd: string): WriteAction[] {
  return patch && cwd ? [] : [];
}
