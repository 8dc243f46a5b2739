import { cleanGlob, compileGlobs, globProblem } from '../../base/compile-globs.js';
import { listItems } from '../../base/markdown/frontmatter-lines.js';
import { parseFrontmatter } from '../../base/markdown/frontmatter.lazy.js';
import { clip, MIB, readText } from '../../base/text.js';
import type { Rule, RuleGlob } from './rule-index.js';

const MAX_RULE_BYTES = 2 * MIB;
const FOLDER_WEIGHT = 1000;

interface LoadedRule extends Pick<Rule, 'include' | 'exclude' | 'scopeUnknown'> {
  always?: boolean;
  /** What is wrong with the file. It completes a sentence that starts with its name. */
  cause?: string;
}

/** As in .gitignore, a glob without a slash matches in any folder, and a bare name covers what is under it. */
function inAnyFolder(pattern: string): string[] {
  if (/[/\\]/.test(pattern)) return [pattern];
  const [not, glob] = pattern.startsWith('!') ? ['!', pattern.slice(1)] : ['', pattern];
  return [`${not}**/${glob}`, ...(/[*?{[]/.test(glob) ? [] : [`${not}**/${glob}/**`])];
}

/** Targets have no `.` or `..` segments. Without picomatch's guards against them, the index is half the size. */
const shortened = (source: string): string =>
  source.replaceAll(String.raw`(?!(?:^|\/)\.{1,2}(?:\/|$))`, '').replaceAll(String.raw`(?!\.{1,2}(?:\/|$))`, '');

/** A glob is more specific the deeper its fixed folder, and then the more characters it spells out. */
function ruleGlobs(pattern: string, owner: string): RuleGlob[] {
  const glob = cleanGlob(pattern).replace(/\\(.)/g, '$1');
  const fixed = /^[^*?{]*/.exec(glob)?.[0] ?? '';
  // A glob that starts with its own package's folder is relative to the root.
  const depth = (fixed.startsWith(owner) ? fixed : owner + fixed).split('/').length - (fixed === glob ? 0 : 1);
  const spelled = glob.replace(/\{([^,{}]*)[^{}]*\}/g, '$1').replace(/[*?/]/g, '').length;
  const pieces = glob.includes('|') ? [] : (glob.replace(/[{[(].*[}\])]/s, '*').match(/[\w-]+/g) ?? []);
  return compileGlobs([pattern]).include.map(({ source }) => ({
    pieces,
    source: shortened(source),
    weight: depth * FOLDER_WEIGHT + spelled,
  }));
}

function problemOf(pattern: string): string | undefined {
  if (pattern.split('{').length !== pattern.split('}').length) return `"${clip(pattern)}" has an unmatched brace`;
  return pattern.length > 1000 ? `"${clip(pattern)}" is too long` : globProblem(pattern);
}

/** What a rule file's frontmatter says about when the rule applies. `owner` is the folder that its globs start from. */
export function loadRule(path: string, owner: string = ''): LoadedRule {
  const file = readText(path, MAX_RULE_BYTES);
  // An agent can't be asked to read what nobody can.
  if (file.problem) return { cause: file.cause, scopeUnknown: file.problem === 'not-utf8' };
  if (!/\.mdc$/i.test(path)) return {};
  const { fields, cause } = parseFrontmatter(file.text, path);
  if (cause) return { cause, scopeUnknown: true };
  const field = (name: string): string[] =>
    listItems(Object.entries(fields).find(([key]) => key.toLowerCase() === name)?.[1]);
  const written = field('globs');
  const patterns = written.filter((pattern) => !problemOf(pattern)).flatMap(inAnyFolder);
  const [problem] = written.flatMap((pattern) => problemOf(pattern) ?? []);
  return {
    always: /^(true|yes)$/i.test(field('alwaysapply')[0] ?? ''),
    include: patterns.filter((pattern) => !pattern.startsWith('!')).flatMap((pattern) => ruleGlobs(pattern, owner)),
    exclude: compileGlobs(patterns.filter((pattern) => pattern.startsWith('!'))).exclude,
    cause: problem && `has a glob that is ignored: ${problem}`,
  };
}
