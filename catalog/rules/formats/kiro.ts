import type { RuleFormat } from '../format.js';

export const kiro: RuleFormat = {
  name: 'kiro',
  files: [],
  rules: {
    folders: ['.kiro/steering'],
    names: /\.md$/i,
    scope(field) {
      const globs = field('fileMatchPattern') ?? [];
      const inclusion = field('inclusion')?.[0]?.toLowerCase() ?? 'always';
      if (inclusion === 'always') return { always: true };
      if (inclusion === 'filematch')
        return globs.length > 0 ? { globs } : { cause: 'has "inclusion: fileMatch" but no "fileMatchPattern"' };
      if (inclusion === 'manual' || inclusion === 'auto') return {};
      return { cause: 'has an "inclusion" other than always, fileMatch, manual and auto' };
    },
  },
};
