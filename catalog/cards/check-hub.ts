import { linkFault, pathFault, reuseFault, type Fault, type HubTree } from './dead-lines.js';
import { hubCards, type Card } from './hub-cards.js';
import { relativeLinks } from './hub-links.js';
import { workspacesWithoutCard, type HubWorkspace } from './workspace-cards.js';
import { distinct } from '../../base/distinct.js';
import { titleKey } from '../../base/markdown/headings.js';
import { resolvePath } from '../../base/paths.js';

export interface Hub {
  /** As the policy names it. */
  file: string;
  /** Those whose cards belong in it. */
  workspaces: HubWorkspace[];
}

export interface HubFinding extends Fault {
  code: 'hub-unreadable' | 'dead-paths' | 'dead-reuse' | 'dead-link' | 'repeated-id' | 'no-card';
  file: string;
  /** 1 for what concerns the whole hub. */
  line: number;
  /** With `no-card`. */
  workspace?: string;
}

export interface HubReport {
  file: string;
  cards: number;
  /** How many globs and `Reuse:` lines it has. */
  paths: number;
  reuse: number;
  findings: HubFinding[];
}

function* repeatedIds(cards: Card[]): Generator<Fault & { line: number }> {
  const firstLines = new Map<string, number>();
  for (const { id, line } of cards) {
    if (!id) continue;
    const first = firstLines.get(titleKey(id));
    if (first)
      yield { line, message: `The id ${id} is also on line ${first}.`, fix: 'Give this card an id of its own.' };
    else firstLines.set(titleKey(id), line);
  }
}

/** Everything in one hub that the repository no longer confirms, in the order of its lines, then the cards that it lacks. */
export async function checkHub(tree: HubTree, { file, workspaces }: Hub): Promise<HubReport> {
  const findings: HubFinding[] = [];
  const add = (code: HubFinding['code'], line: number, fault: Fault | undefined): void =>
    void (fault && findings.push({ code, file, line, ...fault }));
  const hub = hubCards(resolvePath(tree.root, file));
  if ('cause' in hub) {
    const fix = 'Correct the file or "hub" in the policy. `preflight hub --write` fills a missing or empty hub.';
    add('hub-unreadable', 1, { message: `The hub ${hub.cause}.`, fix });
    return { file, cards: 0, paths: 0, reuse: 0, findings };
  }
  // A line under a subheading belongs to two cards.
  const paths = distinct(hub.cards.flatMap((card) => card.paths));
  const reuse = distinct(hub.cards.flatMap((card) => card.reuse));
  for (const each of paths) add('dead-paths', each.line, pathFault(tree, file, each));
  for (const each of reuse) add('dead-reuse', each.line, await reuseFault(tree, each));
  for (const each of relativeLinks(hub.text)) add('dead-link', each.line, linkFault(tree, file, each));
  for (const each of repeatedIds(hub.cards)) add('repeated-id', each.line, each);
  findings.sort((a, b) => a.line - b.line);
  for (const { folder } of workspacesWithoutCard(hub.cards, workspaces, tree.files)) {
    const fix = 'Run `preflight hub --write`, or add the folder to the Paths line of a card.';
    findings.push({
      code: 'no-card',
      file,
      line: 1,
      message: `The workspace ${folder} has no card.`,
      fix,
      workspace: folder,
    });
  }
  return { file, cards: hub.cards.length, paths: paths.length, reuse: reuse.length, findings };
}
