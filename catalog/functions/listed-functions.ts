export interface ListedFunction {
  /** Relative to the root. */
  file: string;
  name: string;
}

const matches = (text: string, line: RegExp): ListedFunction[] =>
  [...text.matchAll(line)].map(([, file = '', name = '']) => ({ file, name }));

/** The DRY lines in what `find` printed, as text or as JSON. */
export const listedFunctions = (output: string): ListedFunction[] =>
  matches(output, /DRY: ([^\n"]{1,500}?) :: ([^\s"\\]+)/g);

/** The DRY lines of a message that go on to give the function's signature. A bare name shows the agent nothing. */
export const describedFunctions = (message: string): ListedFunction[] =>
  matches(message, /DRY: ([^\n"]{1,500}?) :: (\S+) +# /g);
