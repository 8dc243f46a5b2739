// Tables name their members in space-separated strings, which cost nothing to load.

export const listed = (list: string, word: string): boolean =>
  word !== '' && !word.includes(' ') && ` ${list} `.includes(` ${word} `);

/** The value whose key lists `word`. */
export function lookUp<Value>(table: Record<string, Value>, word: string): Value | undefined {
  for (const names in table) if (names.includes(word) && listed(names, word)) return table[names];
  return undefined;
}

/** In `'commit=ci delete=del,rm'`, the usual spelling of `word`. */
export function usualSpelling(aliases: string | undefined, word: string): string {
  const group = aliases
    ?.split(' ')
    .find((entry) => entry.includes(word) && entry.replace('=', ',').split(',').includes(word));
  return group?.split('=')[0] ?? word;
}
