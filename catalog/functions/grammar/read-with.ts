import type { Language } from '../languages/language.js';
import type { Grammar } from './grammar.js';

/** Every call loads the languages, so a grammar's tables are made only when a file is parsed. */
export const readWith = (grammar: () => Grammar): Pick<Language, 'outline' | 'parse'> => ({
  outline: async (_, text) => (await import('./tree-sitter.lazy.js')).outlineWith(grammar(), text),
  parse: async (_, text) => (await import('./tree-sitter.lazy.js')).parseWith(grammar(), text),
});
