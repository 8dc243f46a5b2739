/** Lines are without their line ends. */
export interface Hunk {
  before: string[];
  after: string[];
  /** Where `before` is said to start, from 0. */
  line?: number;
  /** Lines that lead the way to the hunk, such as a class and then its method. */
  anchors?: string[];
  atEnd?: boolean;
  /** `after` ends the file without a newline. */
  unterminated?: boolean;
}

/** No `from`: the file is new. No `to`: it is deleted. No `hunks`: the change is binary. */
export interface FilePatch {
  from?: string;
  to?: string;
  copy?: boolean;
  hunks?: Hunk[];
}

/** Editors and models drop the space that marks an empty context line. */
export function addHunkLine(hunk: Hunk, line: string): void {
  if (line[0] !== '+') hunk.before.push(line.slice(1));
  if (line[0] !== '-') hunk.after.push(line.slice(1));
}
