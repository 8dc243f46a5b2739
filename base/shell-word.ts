/** Text as one word of a bash command line. */
export const shellWord = (text: string): string =>
  /^[\w./][\w./:@+-]*$/.test(text) ? text : `'${text.replace(/^-/, './-').replaceAll("'", "'\\''")}'`;
