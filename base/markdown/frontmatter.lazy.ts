import matter from 'gray-matter';
import { findFrontmatter, tidyText } from './frontmatter-block.js';
import { parseLines } from './frontmatter-lines.js';
import { clip, errorText, formatLimit, KIB } from '../text.js';

// gray-matter's search for comments is quadratic in blank lines.
const MAX_LENGTH = 32 * KIB;

export interface Frontmatter {
  /** Whether the file has a block at all. */
  present: boolean;
  fields: Record<string, unknown>;
  /** Why the block can't be read. It completes a sentence that starts with the file's name. */
  cause?: string;
}

const broken = (cause: string): Frontmatter => ({ present: true, fields: {}, cause });

function yamlFault(error: unknown, source: string): string {
  const { reason, mark } = error as { reason?: string; mark?: { line: number } };
  if (!reason || !mark) return `has frontmatter that is not valid YAML (${clip(errorText(error))})`;
  // The parser's line 0 is the rest of the opening line.
  const lines = source.trimEnd().split('\n');
  const line = Math.max(1, Math.min(mark.line, lines.length));
  return `has frontmatter that is not valid YAML near line ${line + 1}, \`${clip(lines[line - 1]?.trim() ?? '', 60)}\` (${clip(reason.replace(/;.*/, ''))})`;
}

/** The only caller of gray-matter. */
function parse(text: string, byLine: boolean): Frontmatter {
  const block = findFrontmatter(tidyText(text));
  if (!block) return { present: false, fields: {} };
  if (!/^(ya?ml)?$/i.test(block.language))
    return broken(`opens its frontmatter with "---${clip(block.language, 20)}", but only YAML is read`);
  if (block.source === undefined) return broken('has frontmatter with no closing "---" line');
  if (block.late && !byLine) return broken('has a blank line before its frontmatter, which must start on line 1');
  if (block.source.length > MAX_LENGTH) return broken(`has frontmatter over the limit of ${formatLimit(MAX_LENGTH)}`);
  try {
    // gray-matter runs a `---js` block as code, so it never sees the file's own opening line. Options turn its cache off.
    const data: unknown =
      matter(`---\n${block.source}---\n`, { engines: byLine ? { yaml: parseLines } : {} }).data ?? {};
    const isMap = Object.getPrototypeOf(data) === Object.prototype;
    return isMap
      ? { present: true, fields: data as Frontmatter['fields'] }
      : broken('has frontmatter that is not "name: value" lines');
  } catch (error) {
    return broken(yamlFault(error, block.source));
  }
}

/** A `.mdc` file is read by line, as Cursor writes it; any other as strict YAML. */
export const parseFrontmatter = (text: string, fileName: string): Frontmatter => parse(text, /\.mdc$/i.test(fileName));

/** By line, whatever the file. People leave a glob unquoted in every rule format, and YAML refuses a leading `*`. */
export const parseFrontmatterLines = (text: string): Frontmatter => parse(text, true);
