import type { Language } from './language.js';

// It has no `declarationLine`, so writes aren't searched for copies: a script seldom can use another's function.
export const shell: Language = {
  name: 'shell',
  family: 'shell',
  extensions: ['sh', 'bash', 'zsh'],
  interpreter: /^(?:ba|z|da|k)?sh$/,
  outline: async (_, text) => (await import('../syntax/shell-functions.lazy.js')).outlineShell(text),
  parse: async (_, text) => (await import('../syntax/shell-functions.lazy.js')).parseShell(text),
};
