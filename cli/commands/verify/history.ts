import type { Repository } from '../../../base/changes/repository.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { counted } from '../../output/format.js';
import { DEEPEN, isShallow, readDiff } from './comparison.js';
import { judgeByOwner } from './judge-diff.js';
import { joinJudged, type Judged, type Outcome } from './outcome.js';
import type { Policies } from './policies.js';
import { ScratchCheckout, withScratchFolder } from './scratch-checkout.js';

interface Commit {
  commit: string;
  parent: string | undefined;
  subject: string;
}

/** Newest first. A merge stands for its whole branch, as its pull request did. */
function lastCommits(repository: Repository, count: number): Commit[] {
  const flags = ['--first-parent', `--max-count=${count}`, '--no-show-signature', '-z', '--format=%H %P%n%s'];
  const only = repository.folder === '.' ? [] : [repository.folder];
  const records = repository.ask(['log', ...flags, 'HEAD', '--', ...only])?.split('\0') ?? [];
  return records.filter(Boolean).map((record) => {
    const [ids = '', subject = ''] = record.split('\n');
    const [commit = '', parent] = ids.trim().split(' ');
    return { commit, parent, subject };
  });
}

/** Judges each commit by today's policy, in the project as that commit left it: a later function is no original. */
export async function verifyHistory(repository: Repository, policies: Policies, count: number): Promise<Outcome> {
  const all = lastCommits(repository, count);
  // The oldest commit of a shallow clone would seem to add every file.
  const commits = isShallow(repository) ? all.filter(({ parent }) => parent) : all;
  const parts: Judged[] = [];
  await withScratchFolder(async (folder) => {
    const checkout = new ScratchCheckout(repository, folder, policies.home.stateDir);
    const inCheckout = (path: string): string => checkout.top + path.slice(repository.top.length);
    const moved = new Map<Policy, Policy>();
    const move = (policy: Policy): Policy => {
      const stateDir = policy === policies.home ? checkout.stateDir : `${checkout.stateDir}-${moved.size}`;
      if (!moved.has(policy)) moved.set(policy, { ...policy, root: inCheckout(policy.root), stateDir });
      return moved.get(policy) as Policy;
    };
    const policyOf = async (path: string): Promise<Policy> =>
      move(await policies.of(repository.top + path.slice(checkout.top.length)));
    for (const { commit, parent } of commits.toReversed()) {
      const { changes, notes } = readDiff(repository, parent, { commit });
      checkout.moveTo(commit);
      const placed = changes.map((change) => ({ ...change, path: inCheckout(change.path) }));
      const judged = joinJudged(await judgeByOwner(placed, move(policies.home), policyOf));
      parts.unshift({
        ...judged,
        findings: judged.findings.map((finding) => ({ ...finding, commit })),
        waivers: judged.waivers.map((waiver) => ({ ...waiver, commit })),
        notes: [...notes, ...judged.notes],
      });
    }
  });
  const judged = joinJudged(parts);
  const cutOff = `This is a shallow clone, so its oldest commit and those before it can't be checked. ${DEEPEN}`;
  return {
    ...judged,
    compared: `the last ${counted(commits.length, 'commit')}`,
    project: repository.folder,
    notes: [...(commits.length < all.length ? [cutOff] : []), ...policies.notes, ...judged.notes],
    commits: commits.map(({ commit, subject }) => ({ commit, subject })),
  };
}
