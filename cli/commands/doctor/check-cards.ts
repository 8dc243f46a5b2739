import type { Policy } from '../../../engine/policy/policy.js';
import { listed } from '../../output/format.js';
import { checkProjectHubs } from '../../project/hubs.js';
import { finding, type Finding } from './finding.js';

const MAX_SHOWN = 5;

/** What `preflight hub` finds. None of it stops the gate, and in a hub of plain headings it is only worth a note. */
export async function* checkCards(policy: Policy): AsyncGenerator<Finding> {
  for (const { file, paths, reuse, findings } of await checkProjectHubs(policy)) {
    const level = paths + reuse > 0 ? 'warn' : 'note';
    const dead = findings.filter(({ code }) => code !== 'no-card' && code !== 'hub-unreadable');
    for (const { code, line, message, fix } of dead.slice(0, MAX_SHOWN))
      yield finding(level, `hub-${code}`, `${file}, line ${line}: ${message}`, fix);
    if (dead.length > MAX_SHOWN)
      yield finding(
        level,
        'hub-more',
        `${file} has ${dead.length - MAX_SHOWN} more like these.`,
        'Run `preflight hub`.',
      );
    const bare = findings.flatMap(({ workspace }) => workspace ?? []);
    if (bare.length > 0)
      yield finding(level, 'hub-no-card', `${file} has no card for ${listed(bare)}.`, 'Run `preflight hub --write`.');
  }
}
