import { posix } from 'node:path';
import { describeWorkspaces, type Description } from './descriptions.js';
import { parseDryTarget } from './dry-target.js';
import { parseCards, type Card } from './hub-cards.js';
import { packageName, workspacesWithoutCard, type HubWorkspace } from './workspace-cards.js';
import type { SourceTree } from '../functions/claimed-file.js';
import type { CutShort, UsedExport } from '../functions/catalog.lazy.js';
import { isRecord } from '../../base/jsonc.js';
import { clip } from '../../base/text.js';

const REUSE_LINES = 5;
const MAX_USERS_NAMED = 3;
const MAX_REMARK_LENGTH = 110;

const STARTER_HUB = `# Agent hub

Each heading below is a card: one area of the product, and what to reuse there. Before an agent edits code, it names
the card that covers its work, such as \`CARD: C1\`. Correct these cards and add your own; \`preflight hub\` checks them.

## C1. General

Work that no other card covers. Look for an existing function first: \`node .preflight/cli.cjs find NAME\`.
`;

/** What a new card says, by its workspace's folder. */
export type Drafts = Map<string, Description & { users: string[]; exports: UsedExport[] }>;

const dependsOn = ({ manifest }: HubWorkspace, name: string): boolean =>
  [manifest.dependencies, manifest.devDependencies, manifest.peerDependencies].some(
    (list) => isRecord(list) && Object.hasOwn(list, name),
  );

/** Reads every source file that the index lacks, so it is done once, and outside any lock. */
export async function draftCards(
  tree: SourceTree,
  all: HubWorkspace[],
  wanted: HubWorkspace[],
): Promise<{ drafts: Drafts; cutShort?: CutShort }> {
  if (wanted.length === 0) return { drafts: new Map() };
  const { mostUsedExports } = await import('../functions/catalog.lazy.js');
  const named = all.map((workspace) => ({ folder: workspace.folder, name: packageName(workspace) ?? '' }));
  const folders = wanted.map(({ folder }) => folder);
  const { exports, cutShort } = await mostUsedExports(tree, named, REUSE_LINES, folders);
  const descriptions = describeWorkspaces(tree.root, all);
  const drafts: Drafts = new Map();
  for (const workspace of wanted) {
    const { folder } = workspace;
    const users = all.filter((other) => other !== workspace && dependsOn(other, packageName(workspace) ?? ''));
    drafts.set(folder, {
      ...descriptions.get(folder),
      users: users.map((user) => user.folder),
      exports: exports.get(folder) ?? [],
    });
  }
  return { drafts, cutShort };
}

/** The project's words on one line, unable to open a heading, a link, a tag or a labelled line. */
const asText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\[\]<*]|^[#>+=~|-]|`{3,}|(?<=^\d+)[.)]|(?<=^\W*(?:paths?|re-?use)\W*):/giu, (marks) =>
      marks.replace(/./g, '\\$&'),
    );

const remark = (summary: string): string =>
  asText(clip(summary.replace(/\*\*| \/$/g, ''), MAX_REMARK_LENGTH).replace(/,? \S*\.\.\.$/, '...'));

const sentence = (text: string): string => (/[.!?。]$/.test(text) ? text : `${text}.`);

const globFor = (folder: string): string =>
  `${folder.replace(/[[\]()]/g, '\\$&').replace(/[{}!+*,;`"\p{Cc}]| (?=[-#(])/gu, '?')}/**`;

function cardLines(hub: string, workspace: HubWorkspace, drafts: Drafts): string[] {
  const { text, document, users = [], exports = [] } = drafts.get(workspace.folder) ?? {};
  const [name, more] = [packageName(workspace), users.length - MAX_USERS_NAMED];
  const usedBy = users.slice(0, MAX_USERS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
  const link = document && encodeURI(posix.relative(`/${posix.dirname(hub)}`, `/${document}`)).replace(/[()]/g, '\\$&');
  const facts = [
    name && asText(`Package ${name}${usedBy && `, used by ${usedBy}`}.`),
    link && `See [${asText(posix.basename(document))}](${link}).`,
  ];
  const reuse = exports
    .filter(({ file, name: own }) => parseDryTarget(`${file} :: ${own}`)?.file === file)
    .map(({ file, name: own, summary }) => `Reuse: ${file} :: ${own}${summary && ` - ${remark(summary)}`}`);
  const prose = [text && asText(sentence(text)), facts.filter(Boolean).join(' ')];
  return [...prose.filter((line): line is string => !!line), `Paths: ${globFor(workspace.folder)}`, ...reuse];
}

/** Goes on with the hub's own numbering, such as `## C7.` or `### UI-08.`, and gives no ids to a hub that has none. */
function headingsAfter(cards: Card[]): (index: number) => { marks: string; id?: string } {
  const numbered = cards.flatMap(({ id = '', level }) => {
    const [, prefix, digits] = /^(\D*)(\d+)$/.exec(id) ?? [];
    return digits ? [{ prefix, digits, level }] : [];
  });
  const last = numbered.findLast(({ level }) => numbered.every((other) => other.level >= level));
  if (!last) return () => ({ marks: '##' });
  const kin = numbered.filter(({ prefix }) => prefix?.toLowerCase() === last.prefix?.toLowerCase());
  const highest = kin.reduce((most, { digits }) => Math.max(most, Number(digits)), 0);
  const width = kin.reduce((least, { digits }) => Math.min(least, digits.length), Infinity);
  return (index) => ({
    marks: '#'.repeat(last.level),
    id: `${last.prefix}${String(highest + index + 1).padStart(width, '0')}`,
  });
}

/** After an empty line, and with the text's own line ends. */
function append(text: string, more: string): string {
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const missing = /\S/.test(text) ? [2, 1].findIndex((count) => text.endsWith(lineEnd.repeat(count))) : 0;
  return text + lineEnd.repeat(missing < 0 ? 2 : missing) + more.replaceAll('\n', lineEnd);
}

export const withStarterCard = (text: string): string =>
  parseCards(text).length > 0 ? text : append(text, STARTER_HUB);

export interface AddedCard {
  id?: string;
  workspace: string;
}

/** `current` with more text at its end, and not a byte changed. Throws if the new cards would not be read as cards. */
export function withNewCards(
  current: string,
  { file, workspaces }: { file: string; workspaces: HubWorkspace[] },
  files: string[],
  drafts: Drafts,
): { text: string; added: AddedCard[] } {
  const start = withStarterCard(current);
  const cards = parseCards(start);
  const heading = headingsAfter(cards);
  const missing = workspacesWithoutCard(cards, workspaces, files);
  const sections = missing.map((workspace, index) => {
    const { marks, id } = heading(index);
    return [
      `${marks} ${id ? `${id}. ` : ''}${asText(workspace.folder)}`,
      '',
      ...cardLines(file, workspace, drafts),
      '',
    ].join('\n');
  });
  const text = sections.length > 0 ? append(start, sections.join('\n')) : start;
  if (cards.length === 0 || parseCards(text).length < cards.length + sections.length)
    throw new Error(`${file} ends inside a code fence or comment, which would hide new cards. Close it and try again.`);
  return { text, added: missing.map(({ folder }, index) => ({ id: heading(index).id, workspace: folder })) };
}
