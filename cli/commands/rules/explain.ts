import type { Ground } from '../../../catalog/rules/candidates.js';
import type { PickedRule } from '../../../catalog/rules/pick-rules.js';
import { weightFor, type Rule } from '../../../catalog/rules/rule.js';
import {
  hasOwnScope,
  LIMIT_TEXTS,
  scopeText,
  whyPassedOver,
  type ProjectRules,
  type ReadingList,
} from '../../project/project-rules.js';

export interface Explained {
  file: string;
  bytes: number;
  /** Stable, for scripts. */
  code: Ground | 'count' | 'size' | 'copy' | 'pointer' | 'other-files' | 'passed-over';
  why: string;
}

function groundOf({ ground, rule, found }: PickedRule): string {
  const text = {
    named: 'is named in "files"',
    scope: `is about ${scopeText(rule)}`,
    always: rule.scope === 'none' || hasOwnScope(rule) ? 'is named in "files"' : 'always applies',
    glob: 'matches a glob in "files"',
    unknown: 'has a scope that cannot be read',
  }[ground];
  return rule.file === found.file ? `it ${text}` : `${rule.file} imports it, and ${text}`;
}

const entry = ({ file, bytes }: Rule | PickedRule['found'], code: Explained['code'], why: string): Explained => ({
  file,
  bytes,
  code,
  why,
});

/** Every rule file of the project, as asked for before one write or not, and why. */
export function explain(project: ProjectRules, list: ReadingList): { asked: Explained[]; notAsked: Explained[] } {
  const { options, target = '' } = list;
  if (!options) return { asked: [], notAsked: [] };
  const picked = [...list.asked, ...list.leftOut];
  const listed = new Set(picked.map(({ found }) => found.file));
  const originals = new Map(picked.flatMap(({ copies, found }) => copies.map((copy) => [copy, found.file])));

  function whyNot(rule: Rule): Explained {
    const original = originals.get(rule.file);
    if (original) return entry(rule, 'copy', `it says the same as ${original}`);
    if (hasOwnScope(rule) && weightFor(rule, target) < 0 && rule.scope !== 'unknown')
      return entry(rule, 'other-files', `it is about ${scopeText(rule)}`);
    const passedOver = options && whyPassedOver(project, rule, options);
    if (passedOver) return entry(rule, 'passed-over', passedOver);
    if (!rule.content)
      return entry(rule, 'pointer', `it only imports ${rule.imports?.map(({ file }) => file).join(', ')}`);
    return entry(rule, 'other-files', 'it is required only for other files');
  }

  const others = project.rules.filter(({ file }) => !listed.has(file)).map(whyNot);
  return {
    asked: list.asked.map((pick) => entry(pick.found, pick.ground, groundOf(pick))),
    notAsked: [
      ...list.leftOut.map((pick) => entry(pick.found, pick.over, `${groundOf(pick)}, but ${LIMIT_TEXTS[pick.over]}`)),
      ...others.filter(({ code }) => code !== 'other-files'),
      ...others.filter(({ code }) => code === 'other-files'),
    ],
  };
}
