/** 0 fine, 1 findings, 2 wrong use. */
export type ExitCode = 0 | 1 | 2;

export interface Flag {
  /** The value's name in the help text. Without it the flag is a switch. */
  value?: string;
  /** It takes the words after it too, and may be given again. */
  many?: true;
  help: string;
}

export type FlagValues<Flags extends Record<string, Flag>> = {
  [Name in keyof Flags]?: Flags[Name] extends { many: true }
    ? string[]
    : Flags[Name] extends { value: string }
      ? string
      : boolean;
};

export interface Command<Flags extends Record<string, Flag> = Record<string, Flag>> {
  summary: string;
  /** Names of the positional arguments; one in brackets is optional. */
  operands?: string[];
  flags: Flags;
  run(flags: FlagValues<Flags>, operands: string[]): ExitCode | Promise<ExitCode>;
}

export const defineCommand = <Flags extends Record<string, Flag>>(command: Command<Flags>): Command<Flags> => command;

export const JSON_FLAG = { json: { help: 'print JSON' } } as const;

/** Ends the command with this message and exit status 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}
