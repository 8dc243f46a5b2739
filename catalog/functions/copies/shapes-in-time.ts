import { parsesInTime } from '../source-file.js';
import type { FunctionShape } from '../syntax/shape.js';

/** Undefined if the text doesn't parse, or not in the time left. */
export async function shapesInTime(
  file: string,
  text: string,
  timeLeft: () => number,
): Promise<FunctionShape[] | undefined> {
  if (text === '') return [];
  if (!parsesInTime(text, timeLeft)) return undefined;
  const { functionShapes } = await import('../parser.lazy.js');
  try {
    return functionShapes(file, text);
  } catch {
    return undefined;
  }
}
