import type { Language } from './language.js';

export const script = {
  name: 'TypeScript, JavaScript',
  family: 'script',
  extensions: ['ts', 'tsx', 'js', 'jsx', 'mts', 'cts', 'mjs', 'cjs'],
  interpreter: /^node$/,
  generatedFile: /\.d\.[cm]?ts$/,
  outline: async (file, text, focus?) => (await import('../parser.lazy.js')).outlineScript(file, text, focus),
  parse: async (file, text) => (await import('../parser.lazy.js')).scriptFunctions(file, text),
} satisfies Language;
