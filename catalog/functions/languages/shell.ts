import type { Language } from './language.js';

export const shell: Language = {
  name: 'shell',
  family: 'shell',
  extensions: ['sh', 'bash', 'zsh'],
  interpreter: /^(?:ba|z|da|k)?sh$/,
  declarationLine: /^function\s+([\w:.-]+)|^([\w:.-]+)\s*\(\s*\)/,
  standsAlone: true,
  outline: async (_, text) => (await import('../syntax/shell-functions.lazy.js')).outlineShell(text),
  parse: async (_, text) => (await import('../syntax/shell-functions.lazy.js')).parseShell(text),
};
