import { SCRIPT_EXTENSIONS } from '../script/extensions.js';
import type { Language } from './language.js';

export const script: Language = {
  name: 'TypeScript, JavaScript',
  family: 'script',
  extensions: SCRIPT_EXTENSIONS,
  interpreter: /^node$/,
  generatedFile: /\.d\.[cm]?ts$/,
  failsWhole: true,
  outline: async (file, text, focus) => (await import('../parser.lazy.js')).outlineScript(file, text, focus),
  parse: async (file, text) => (await import('../parser.lazy.js')).scriptFunctions(file, text),
};
