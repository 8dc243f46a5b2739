import { packageName, type HubWorkspace } from './workspace-cards.js';
import { markdownHeadings, titleKey, visibleText } from '../../base/markdown/headings.js';
import { entriesOf } from '../functions/claimed-file.js';
import { clip, MIB, readText } from '../../base/text.js';

const MAX_LENGTH = 240;
const DOCUMENTS = [/^readme(?:\.(?:md|mdx|markdown|txt))?$/i, /^(?:AGENTS|CLAUDE)\.md$/];
const INTRODUCTION = /overview|about|introduction|description|what|purpose|summary/i;
// How to set it up or where to look says nothing of what it is, and neither does a generator's boilerplate.
const NO_DESCRIPTION =
  /^(?:to |first\b|run |install|see |view |read |please |note\b|todo|warning|\[!|\||npm |pnpm |yarn |welcome |this (?:file|document) |the following )|:$|bootstrapped with|was generated (?:with|by)|this template/i;

export interface Description {
  text?: string;
  /** The package's README or notes for agents, relative to the root. */
  document?: string;
}

const isSentence = (text: string): boolean =>
  !NO_DESCRIPTION.test(text) && (text.split(' ').length >= 3 || /[^\0-\u2fff]{6}/.test(text));

/** The first sentence of the opening text, past badges, logos and links, with the document's title. */
function firstSentence(markdown: string): { sentence?: string; title: string } {
  const blocks: { line: number; source: string }[] = [];
  const headings = markdownHeadings(markdown, ({ type, content }, line) => {
    if (type === 'inline' || type === 'html_block') blocks.push({ line, source: content });
  });
  const sentences = blocks
    .filter(({ line }) => {
      const at = headings.findLastIndex((heading) => heading.line < line);
      return at <= 0 || (at === 1 && INTRODUCTION.test(headings[at]?.text ?? ''));
    })
    .map(({ source }) =>
      source.slice(0, 5000).replace(/<!--.*?(?:-->|$)|<h\d.*?<\/h\d>|!\[[^\]]*\](?:\([^()]*\)|\[[^\]]*\])/gs, ''),
    )
    .filter((source) =>
      /\p{L}{2}/u.test(source.replace(/<a\b.*?<\/a>|\[[^\]]*\](?:\([^()]*\)|\[[^\]]*\])|<[^<>]*>/gs, '')),
    )
    .map((source) =>
      visibleText(
        source
          .replace(/<\/?(?:p|div|img|picture|source|br)\b[^<>]*>/g, ' ')
          .trim()
          .slice(0, 1000),
      ),
    )
    .map((text) => /^.{20,}?(?<!\be\.g|\bi\.e)(?:[.!?](?=\s+[^a-z]|$)|。)/.exec(text)?.[0] ?? text);
  return { sentence: sentences.find(isSentence), title: headings[0]?.text ?? '' };
}

/** What each workspace says of itself: in its manifest, or else in its README. */
export function describeWorkspaces(root: string, workspaces: HubWorkspace[]): Map<string, Description> {
  const found = workspaces.map((workspace) => {
    const entries = entriesOf(`${root}/${workspace.folder}`).sort();
    const documents = DOCUMENTS.flatMap((name) => entries.filter((entry) => name.test(entry))).map((entry) => {
      const file = `${workspace.folder}/${entry}`;
      return { file, ...firstSentence(readText(`${root}/${file}`, MIB).text ?? '') };
    });
    return { workspace, documents };
  });
  const everySentence = found.flatMap(({ documents }) => [...new Set(documents.map(({ sentence }) => sentence))]);
  return new Map(
    found.map(({ workspace, documents }) => {
      const names = [workspace.folder.replace(/.*\//, ''), packageName(workspace) ?? ''].map(titleKey);
      // A README that was copied along with a package describes the one that its title names.
      const own = documents.filter(
        ({ sentence, title }) =>
          !sentence ||
          names.includes(titleKey(title)) ||
          everySentence.indexOf(sentence) === everySentence.lastIndexOf(sentence),
      );
      const { description } = workspace.manifest;
      const said = own.find(({ sentence }) => sentence);
      const text = (typeof description === 'string' && description.trim()) || said?.sentence;
      return [
        workspace.folder,
        { text: text && clip(text.replace(/\s+/g, ' '), MAX_LENGTH), document: (said ?? own[0])?.file },
      ];
    }),
  );
}
