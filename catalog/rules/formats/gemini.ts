import type { RuleFormat } from '../format.js';

export const gemini: RuleFormat = { name: 'gemini', files: ['GEMINI.md'], imports: true };
