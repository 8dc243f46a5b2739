import type { RuleFormat } from '../format.js';

export const cursor: RuleFormat = {
  name: 'cursor',
  files: ['.cursorrules'],
  rules: {
    folders: ['.cursor/rules'],
    names: /\.mdc$/i,
    scope: (field) => ({ always: /^(true|yes)$/i.test(field('alwaysApply')?.[0] ?? ''), globs: field('globs') }),
  },
};
