import { digest } from '../../base/digest.js';
import { findFrontmatter, tidyText } from '../../base/markdown/frontmatter-block.js';
import { realPath, statOf } from '../../base/paths.js';
import { MIB, readText, type TextFile } from '../../base/text.js';
import { watch } from './rule-index.js';
import type { RuleFile } from './rule.js';

const MAX_RULE_BYTES = 2 * MIB;

export interface RuleText {
  found: RuleFile;
  read: TextFile;
  /** The text with `\n` line ends, and without the frontmatter if that only gives the scope. */
  body: string;
}

/** Tools that copy a rule for each host add a comment of their own at the top, and may change the white space. */
const wordsOf = (body: string): string =>
  body
    .replace(/^(\s*<!--[^]*?-->)+/, '')
    .replace(/\s+/g, ' ')
    .trim();

function bodyOf(text: string): string {
  const block = findFrontmatter(text);
  const body = text.slice(block?.end);
  // A short rule may be all in its description.
  return body.trim() === '' && /^description: *["']?[^\s"']/im.test(text) ? text : body;
}

/** `file` is relative to `root`. */
export function readRuleText(root: string, file: string, hasScope: boolean = false): RuleText {
  const path = `${root}/${file}`;
  const stats = statOf(path);
  const found = { ...watch(file, stats), bytes: stats?.size ?? 0 };
  const read = readText(path, MAX_RULE_BYTES);
  // An agent's tool may still show a file that is large or in another encoding. Nobody can read the others.
  const isShowable = read.problem === 'too-large' || read.problem === 'not-utf8';
  if (read.problem) return { found: { ...found, content: isShowable ? realPath(path) : undefined }, read, body: '' };
  const body = hasScope ? bodyOf(tidyText(read.text)) : tidyText(read.text);
  const words = wordsOf(body);
  return { found: { ...found, content: words ? digest(words) : undefined }, read, body };
}
