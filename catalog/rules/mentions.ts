import MarkdownIt from 'markdown-it';

const MENTION = /(?<=^|[\s(*])@((?:\\ |[^\s@])+)/g;
/** What may stand around imports in a file that says nothing else. */
const FILLER = /\b(see|read|follow|import|refer to|please|also|and)\b|[^\p{L}\p{N}]/giu;

// Marks for emphasis are also found in file names.
const markdown = new MarkdownIt({ html: true }).disable(['emphasis', 'strikethrough']);

export interface Mentions {
  /** What follows each `@`, outside code and comments. A package or a person is written the same way as a file. */
  paths: string[];
  /** The text says nothing else, headings aside. */
  standAlone: boolean;
}

function pathIn(mention: string): string {
  let path = mention.replace(/#.*/, '').replaceAll('\\ ', ' ');
  while (/[.,;:!?)*]/.test(path.slice(-1))) path = path.slice(0, -1);
  return path;
}

export function mentionsIn(text: string): Mentions {
  // Without support for links, git checks one out as a file that holds the path.
  if (/^[\w./-]+\.mdc?$/.test(text)) return { paths: [text], standAlone: true };
  const found: Mentions = { paths: [], standAlone: text.includes('@') };
  let inHeading = false;
  for (const block of found.standAlone ? markdown.parse(text, {}) : []) {
    for (const { type, content } of block.children ?? [block]) {
      if (type === 'text') found.paths.push(...[...content.matchAll(MENTION)].map(([, path = '']) => pathIn(path)));
      const rest = content.replace(type === 'text' ? MENTION : /<!--[^]*?(-->|$)/g, '');
      if (!inHeading && rest.replace(FILLER, '') !== '') found.standAlone = false;
    }
    inHeading = block.type === 'heading_open';
  }
  return { ...found, paths: [...new Set(found.paths)].filter(Boolean) };
}
