import type { RuleFormat } from '../format.js';

export const copilot: RuleFormat = {
  name: 'copilot',
  files: ['.github/copilot-instructions.md'],
  rules: {
    folders: ['.github/instructions'],
    names: /\.instructions\.md$/i,
    // What is kept from the coding agent was written for code review.
    scope: (field) => (field('excludeAgent')?.includes('coding-agent') ? {} : { globs: field('applyTo') }),
  },
};
