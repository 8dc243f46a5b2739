import { checkHub, type Hub, type HubReport } from '../../catalog/cards/check-hub.js';
import type { HubTree } from '../../catalog/cards/dead-lines.js';
import { MAX_HUB_BYTES, parseCards } from '../../catalog/cards/hub-cards.js';
import { draftCards, withNewCards, type AddedCard } from '../../catalog/cards/new-cards.js';
import { workspacesWithoutCard, type HubWorkspace } from '../../catalog/cards/workspace-cards.js';
import { manifestOf, workspaceFolders, workspaceGlobs } from '../../catalog/workspaces.lazy.js';
import { listFiles } from '../../base/list-files.lazy.js';
import { resolvePath } from '../../base/paths.js';
import { readText } from '../../base/text.js';
import { overridesFor, settingUnder, type Policy } from '../../engine/policy/policy.js';
import { rewriteFile } from '../../state/lock.lazy.js';
import { GIT_LIMIT_MS } from './project-files.js';

const SHEET = 'preflight-sheet';
const CHECK_LIMIT_MS = 60_000;
const WRITE_LIMIT_MS = 600_000;

export interface HubAdditions {
  added: (AddedCard & { file: string })[];
  /** Set if the `Reuse:` lines were chosen from a part of the code. */
  cutShort?: string;
}

async function openHubs(policy: Policy, limitMs: number): Promise<{ tree: HubTree; all: HubWorkspace[]; hubs: Hub[] }> {
  const { root, stateDir } = policy;
  const deadline = performance.now() + limitMs;
  const files = await listFiles(root, { timeoutMs: GIT_LIMIT_MS });
  const listed = new Set(files);
  // A manifest that git ignores is build output, such as .next/package.json. A submodule is listed without its files.
  const all = workspaceFolders(root, workspaceGlobs(root))
    .filter((folder) => listed.has(`${folder}/package.json`) || listed.has(folder))
    .map((folder) => ({ folder, manifest: manifestOf(`${root}/${folder}`) }));
  const hubOf = ({ folder }: HubWorkspace): unknown =>
    settingUnder(policy, SHEET, overridesFor(policy, `${folder}/src/index.ts`))?.options.hub;
  // In a workspace's own hub, every card is about it.
  const hubs = policy.hubs.map((file) => ({
    file,
    workspaces: all.filter((workspace) => hubOf(workspace) === file && !file.startsWith(`${workspace.folder}/`)),
  }));
  return { tree: { root, stateDir, files, timeLeft: () => deadline - performance.now() }, all, hubs };
}

/** The check of `preflight hub`, for each hub that the policy names. It needs no hooks, session or index. */
export async function checkProjectHubs(policy: Policy): Promise<HubReport[]> {
  if (policy.hubs.length === 0) return [];
  const { tree, hubs } = await openHubs(policy, CHECK_LIMIT_MS);
  const reports: HubReport[] = [];
  for (const hub of hubs) reports.push(await checkHub(tree, hub));
  return reports;
}

function lackingCards(hubs: Hub[], { root, files }: HubTree): HubWorkspace[] {
  return hubs.flatMap((hub) => {
    const read = readText(resolvePath(root, hub.file), MAX_HUB_BYTES);
    if (read.problem && read.problem !== 'missing') throw new Error(`${hub.file} ${read.cause}.`);
    return workspacesWithoutCard(parseCards(read.text ?? ''), hub.workspaces, files);
  });
}

/** The folders of the workspaces that `addMissingCards` would write a card for. */
export async function missingCards(policy: Policy): Promise<string[]> {
  const { tree, hubs } = await openHubs(policy, CHECK_LIMIT_MS);
  return lackingCards(hubs, tree).map(({ folder }) => folder);
}

/** Adds a card for each workspace that has none, to the hub that governs it. */
export async function addMissingCards(policy: Policy): Promise<HubAdditions> {
  const { tree, all, hubs } = await openHubs(policy, WRITE_LIMIT_MS);
  const { drafts, cutShort } = await draftCards(tree, all, lackingCards(hubs, tree));
  const added: HubAdditions['added'] = [];
  for (const hub of hubs)
    await rewriteFile(resolvePath(policy.root, hub.file), (current = '') => {
      const next = withNewCards(current, hub, tree.files, drafts);
      added.push(...next.added.map((card) => ({ file: hub.file, ...card })));
      return next.text;
    });
  return { added, cutShort };
}
