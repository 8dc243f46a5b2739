import type { RuleFormat } from '../format.js';

export const windsurf: RuleFormat = {
  name: 'windsurf',
  files: ['.windsurfrules'],
  rules: {
    folders: ['.windsurf/rules', '.devin/rules'],
    names: /\.md$/i,
    scope(field) {
      const globs = field('globs') ?? [];
      const trigger = field('trigger')?.[0]?.toLowerCase() ?? (globs.length > 0 ? 'glob' : 'always_on');
      if (trigger === 'always_on') return { always: true };
      if (trigger === 'glob') return globs.length > 0 ? { globs } : { cause: 'has "trigger: glob" but no "globs"' };
      if (trigger === 'model_decision' || trigger === 'manual') return {};
      return { cause: 'has a "trigger" other than always_on, glob, model_decision and manual' };
    },
  },
};
