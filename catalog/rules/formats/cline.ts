import type { RuleFormat } from '../format.js';

export const cline: RuleFormat = {
  name: 'cline',
  files: ['.clinerules'],
  rules: {
    folders: ['.clinerules', '.cline/rules'],
    names: /^(?!(workflows|hooks|skills)\/).*\.(md|txt)$/i,
    // An empty list switches a rule off.
    scope: (field) => ({ always: field('paths') === undefined, globs: field('paths') }),
  },
};
