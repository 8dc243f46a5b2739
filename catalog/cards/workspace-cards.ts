import { cardGlobs } from './covering-cards.js';
import { titleWithoutId, type Card } from './hub-cards.js';
import { matchesGlobs } from '../../base/globs.js';
import { titleKey } from '../../base/markdown/headings.js';
import { baseName } from '../../base/paths.js';

export interface HubWorkspace {
  /** Relative to the root. */
  folder: string;
  manifest: Record<string, unknown>;
}

export const packageName = ({ manifest }: HubWorkspace): string | undefined =>
  typeof manifest.name === 'string' && manifest.name ? manifest.name : undefined;

function isNamedAfter(card: Card, workspace: HubWorkspace): boolean {
  const [folder = '', name] = [workspace.folder, packageName(workspace) ?? workspace.folder].map(titleKey);
  const title = titleKey(titleWithoutId(card));
  const words = title.split(/\/?(?:[\s,:()]+|$)/);
  return (
    [folder, name, baseName(folder)].includes(title) ||
    words.some((word) => /\//.test(word) && [folder, name].includes(word))
  );
}

/** A card about one kind of file everywhere, such as all tests, is no workspace's card. */
function isAimedAt(card: Card, { folder }: HubWorkspace, ownFiles: string[]): boolean {
  const globs = cardGlobs(card);
  const covered = ownFiles.filter((file) => matchesGlobs(globs, file)).length;
  const isInside = globs.include.some(({ base }) => `${base}/`.startsWith(`${folder}/`));
  const takesSources = ['index.ts', 'src/index.ts'].some((file) => matchesGlobs(globs, `${folder}/${file}`));
  return isInside || takesSources || covered * 2 > ownFiles.length;
}

/** The workspaces that no card's `Paths:` point to, and that no card without `Paths:` is named after. */
export function workspacesWithoutCard(cards: Card[], workspaces: HubWorkspace[], files: string[]): HubWorkspace[] {
  return workspaces.filter((workspace) => {
    const ownFiles = files.filter((file) => file.startsWith(`${workspace.folder}/`));
    const isCardOf = (card: Card): boolean =>
      card.paths.length > 0 ? isAimedAt(card, workspace, ownFiles) : isNamedAfter(card, workspace);
    return !cards.some(isCardOf);
  });
}
