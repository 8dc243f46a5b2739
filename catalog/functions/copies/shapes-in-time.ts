import type { FunctionShape } from '../syntax/shape.js';

// A parse can't be interrupted, so one that would overrun isn't started. The rate is that of a cold, slow run.
const CHARACTERS_PER_MS = 400;

/** Undefined if the text doesn't parse, or not in the time left. */
export async function shapesInTime(file: string, text: string, timeLeft: () => number): Promise<FunctionShape[] | undefined> {
  if (text === '') return [];
  if (text.length / CHARACTERS_PER_MS > timeLeft()) return undefined;
  const { functionShapes } = await import('../parser.lazy.js');
  try {
    return functionShapes(file, text);
  } catch {
    return undefined;
  }
}
