import { listItems } from '../../base/markdown/frontmatter-lines.js';
import { parseFrontmatterLines } from '../../base/markdown/frontmatter.lazy.js';
import type { RuleFormat } from './format.js';
import { followImports } from './imports.js';
import type { Origin } from './origin.js';
import { compileScope } from './rule-globs.js';
import type { Watch } from './rule-index.js';
import { readRuleText } from './rule-text.js';
import type { Rule } from './rule.js';

export interface LoadedRule {
  rule: Rule;
  /** The other files that it depends on. */
  watched: Watch[];
}

type ReadScope = Pick<Rule, 'scope' | 'include' | 'exclude'> & { globs?: string[]; cause?: string };

function readScope(text: string, rules: NonNullable<RuleFormat['rules']>, folder: string): ReadScope {
  const frontmatter = parseFrontmatterLines(text);
  const fields = new Map(Object.entries(frontmatter.fields).map(([name, value]) => [name.toLowerCase(), value]));
  const field = (name: string): string[] | undefined =>
    fields.has(name.toLowerCase()) ? listItems(fields.get(name.toLowerCase())) : undefined;
  const { always, globs = [], cause = frontmatter.cause } = rules.scope(field);
  if (cause) return { scope: 'unknown', cause };
  const { include, exclude, problem } = compileScope(globs, folder);
  const isWhole = always || (!folder && !exclude && include?.some(({ weight }) => weight === 0));
  const scope = isWhole ? 'always' : include ? 'globs' : problem ? 'unknown' : 'request';
  return { scope, include, exclude, globs, cause: problem && `has a glob that is ignored: ${problem}` };
}

/** Reads one file: when it applies, what it says and what it imports. `file` is relative to `root`. */
export function loadRule(root: string, file: string, origin?: Origin): LoadedRule {
  const rules = origin?.inRuleFolder ? origin.format.rules : undefined;
  const text = readRuleText(root, file, rules !== undefined);
  const { read, found } = text;
  const { globs, cause, ...scope }: ReadScope =
    rules && !read.problem
      ? readScope(read.text, rules, origin?.folder ?? '')
      : { scope: rules ? 'unknown' : origin ? 'folder' : 'none', cause: read.problem && read.cause };
  const { isPointer, files, watched, faults } = followImports(root, text, origin?.format.imports === true);
  const rule: Rule = {
    ...found,
    content: isPointer ? undefined : found.content,
    folder: origin?.folder || undefined,
    ...scope,
    imports: files.length > 0 ? files : undefined,
    notes: { format: origin?.format.name, globs, faults: cause ? [cause, ...faults] : faults },
  };
  return { rule, watched };
}
