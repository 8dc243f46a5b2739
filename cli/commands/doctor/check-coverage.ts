import { languageOf } from '../../../catalog/functions/languages.js';
import { matchesGlobs } from '../../../base/globs.js';
import { hubCards } from '../../../catalog/cards/hub-cards.js';
import { nearNames } from '../../../base/near-names.js';
import { resolvePath, statOf } from '../../../base/paths.js';
import type { Policy } from '../../../engine/policy/policy.js';
import type { SheetOptions } from '../../../gates/preflight-sheet/options.js';
import { guardingGates, settingsOf } from '../../project/gate-settings.js';
import { listed } from '../../output/format.js';
import { finding, type Finding } from './finding.js';
import type { ProjectFiles } from '../../project/project-files.js';

/** A question for the fix, if `file` looks like a slip for one that exists. */
export function didYouMean(file: string, { all }: ProjectFiles): string {
  const [near] = nearNames(
    file,
    all.filter((other) => /\.mdc?$|rules$/i.test(other)),
    1,
  );
  return near ? `Did you mean ${near}? ` : '';
}

export function* checkHubs(policy: Policy, files: ProjectFiles): Generator<Finding> {
  for (const hub of new Set(settingsOf<SheetOptions>(policy, 'preflight-sheet').map(({ options }) => options.hub))) {
    const path = resolvePath(policy.root, hub);
    const found = hubCards(path);
    if ('cards' in found) continue;
    const message = `The hub ${hub} ${found.cause}. No CARD line can name a card of it.`;
    yield statOf(path)
      ? finding(
          'fail',
          'hub-no-cards',
          message,
          'Make it a Markdown file with a heading for each area, such as "## C1. Selection".',
        )
      : finding(
          'fail',
          'hub-missing',
          message,
          `${didYouMean(hub, files)}Create it with a heading for each area, or correct "hub".`,
        );
  }
}

export function* checkPaths(policy: Policy, { all, guarded }: ProjectFiles): Generator<Finding> {
  if (guarded.length === 0 && guardingGates(policy).length > 0) {
    // A hidden folder holds tools, such as a host's plugin that init has just written.
    const code = all.filter((file) => languageOf(file) && !file.startsWith('.'));
    const places = [...new Set(code.map((file) => file.replace(/\/.*/, '/**')))];
    const message = `"paths" (${policy.paths.patterns.join(', ')}) matches no file, so no existing file is guarded.`;
    yield places.length > 0
      ? finding('warn', 'paths-match-nothing', message, `Set "paths" to where the code is: ${listed(places)}.`)
      : finding('note', 'paths-match-nothing', message, 'Put code there, or set "paths" to where it will be.');
  }
  for (const { paths, gates } of policy.overrides.all()) {
    const name = `The override for ${paths.patterns.join(', ')}`;
    const matchesAny = (files: string[]): boolean => files.some((file) => matchesGlobs(paths, file));
    const idle = Object.keys(gates).filter((gate) => policy.traits[gate]?.judges === 'guarded-writes');
    if (!matchesAny(all))
      yield finding(
        'warn',
        'override-matches-nothing',
        `${name} matches no file.`,
        'Correct its "paths", or remove it.',
      );
    else if (idle.length > 0 && !matchesAny(guarded)) {
      const message = `${name} sets ${idle.join(', ')}, which only looks at guarded files, and none of its files is guarded.`;
      yield finding('warn', 'override-unguarded', message, 'Add those files to the top-level "paths".');
    }
  }
}
