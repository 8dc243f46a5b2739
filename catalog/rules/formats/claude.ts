import type { RuleFormat } from '../format.js';

export const claude: RuleFormat = {
  name: 'claude',
  files: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
  imports: true,
  rules: {
    folders: ['.claude/rules'],
    names: /\.md$/i,
    scope: (field) => ({ always: !field('paths')?.length, globs: field('paths') }),
  },
};
