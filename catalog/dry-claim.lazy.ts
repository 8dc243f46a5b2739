export interface DryClaim {
  root: string;
  stateDir: string;
  /** As written in the sheet, quotes and a `:42` already removed: relative, `./x`, with backslashes, or absolute. */
  file: string;
  /** `name` or `Class.name`. */
  name: string;
  /** Milliseconds that hints may take. */
  timeLeft(): number;
}

/** `problem` is a sentence or two for the agent: the cause, then hints as ready `DRY:` lines. */
export type DryResult = { holds: true } | { holds: false; problem: string };

export async function checkDryClaim(claim: DryClaim): Promise<DryResult> {
  return { holds: false, problem: `${claim.name} is not checked yet.` };
}
