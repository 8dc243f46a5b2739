import MarkdownIt, { type Token } from 'markdown-it';
import { blockState } from './block-state.js';
import { findFrontmatter, tidyText } from './frontmatter-block.js';

export interface Heading {
  level: number;
  /** As a reader sees it: no emphasis, links or tags. */
  text: string;
  line: number;
  /** Whether anything but comments and rules stands between this heading and the next, of any level. */
  hasBody: boolean;
}

const INLINE_MARKUP = /[*_`[<&\\~]/;
const MAX_MARKED_UP_LENGTH = 1000;

const markdown = new MarkdownIt({ html: true }).disable('table');

export function visibleText(source: string): string {
  const tokens =
    source.length <= MAX_MARKED_UP_LENGTH && INLINE_MARKUP.test(source)
      ? markdown.parseInline(source, {})[0]?.children
      : null;
  const shown = tokens?.map(({ type, content }) =>
    type.endsWith('break') ? ' ' : type === 'html_inline' ? '' : content,
  );
  return (shown?.join('') ?? source).replace(/\s+/g, ' ').trim();
}

/** Frontmatter would read as a heading. Its lines are left empty, so that line numbers hold. */
export function withoutFrontmatter(text: string): string {
  const block = findFrontmatter(text);
  const firstLine = block?.source?.split('\n').find((line) => !/^\s*(#|$)/.test(line));
  // A document may also open with a rule, and have another further down.
  if (!block || !/^\s*["']?[^\s:#*]+\s*:/.test(firstLine ?? '')) return text;
  return text.slice(0, block.end).replace(/[^\n]+/g, '') + text.slice(block.end);
}

function isContent({ type, content }: Token): boolean {
  return /\S/.test(type === 'html_block' ? content.replace(/<!--.*?(-->|$)|<\/?(a|br|p|div)\b[^<>]*>/gs, '') : content);
}

/** Hands over each block token once it is complete, and keeps none: those of 8 MiB would fill a gigabyte. */
function scanBlocks(text: string, visit: (token: Token) => void): void {
  const state = blockState(markdown, text);
  let latest: Token | undefined;
  state.push = (type, tag, nesting) => {
    if (latest) visit(latest);
    state.level += nesting;
    return (latest = { type, tag, content: '', map: null, attrs: null } as Token);
  };
  markdown.block.tokenize(state, state.line, state.lineMax);
  if (latest) visit(latest);
}

/**
 * The headings of a Markdown document, by CommonMark: not those in code blocks, comments or frontmatter.
 * `visitBody` gets every other block that holds text, with the number of its first line.
 */
export function markdownHeadings(text: string, visitBody?: (block: Token, line: number) => void): Heading[] {
  const headings: Heading[] = [];
  let inHeading = false;
  // Some keyboards put a no-break or wide space after the marks.
  const source = withoutFrontmatter(tidyText(text)).replace(/^( {0,3}#{1,6})[\u00a0\u202f\u3000]/gm, '$1 ');
  scanBlocks(source, (token) => {
    const last = headings.at(-1);
    if (token.type === 'heading_open')
      headings.push({ level: Number(token.tag[1]), text: '', line: (token.map?.[0] ?? 0) + 1, hasBody: false });
    else if (last && inHeading) last.text = visibleText(token.content);
    else if (last) last.hasBody ||= isContent(token);
    if (!inHeading && token.content && token.map) visitBody?.(token, token.map[0] + 1);
    inHeading = token.type === 'heading_open';
  });
  return headings;
}

/** One spelling for titles that read the same: case, width, spacing, quotes, dashes and emphasis don't matter. */
export function titleKey(title: string): string {
  const folded = /^[ -~]*$/.test(title) ? title : title.normalize('NFKC').replace(/[\u2010-\u2015\u2212]/g, '-');
  return folded
    .toLowerCase()
    .replace(/[*_`"'‘’“”«»\u00ad\u200b\u2060]|\ufe0f/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?[.:]? ?$/, '')
    .trim();
}
