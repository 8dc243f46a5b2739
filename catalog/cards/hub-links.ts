import MarkdownIt, { type Token } from 'markdown-it';
import { withoutFrontmatter } from '../../base/markdown/headings.js';
import { tidyText } from '../../base/markdown/frontmatter-block.js';

export interface Link {
  /** Without its `#part`, `?query` or `:line`, and with `%20` as a space. */
  path: string;
  line: number;
}

const markdown = new MarkdownIt({ html: true });
const ELSEWHERE = /^(?:[a-z][a-z\d+-]*:|\/\/|www\.|$)/i;

function addressesIn(token: Token): string[] {
  if (!token.type.startsWith('html_')) return [token.attrGet('href') ?? token.attrGet('src') ?? []].flat().map(String);
  const tags = token.content.replace(/<!--.*?(?:-->|$)/gs, '');
  return [...tags.matchAll(/\s(?:href|src)=["']([^"']*)/g)].map(([, address = '']) => address);
}

/** The links and images of a document that point to files. Those in code and comments are examples. */
export function relativeLinks(text: string): Link[] {
  const links: Link[] = [];
  let blockLine = 1;
  for (const block of markdown.parse(withoutFrontmatter(tidyText(text)), {})) {
    // A table's cells have no lines of their own, but its rows have.
    let line = (blockLine = block.map ? block.map[0] + 1 : blockLine);
    for (const token of block.children ?? [block]) {
      if (token.type.endsWith('break')) line++;
      for (const address of addressesIn(token).filter((each) => !ELSEWHERE.test(each))) {
        const path = markdown.utils.lib.mdurl.decode(address.replace(/[#?].*/, '')).replace(/(?::\d+)+$/, '');
        if (path) links.push({ path: path.replaceAll('\\', '/'), line });
      }
    }
  }
  return links;
}
