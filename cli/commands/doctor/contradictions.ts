import { resolvePath, statOf } from '../../../base/paths.js';
import type { GateTrace } from '../../../engine/contract/event.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { findRedirection, folderOf, type RedirectRule } from '../../../gates/redirect/destination.js';
import { dryRun } from '../../play/dry-run.js';
import { settingsOf } from '../../project/gate-settings.js';
import type { Request } from '../../play/requests.js';
import { finding, type Finding } from './finding.js';

// Each check asks the gates about the very step that another rule sends the agent to.

/** Gates that refuse a file whatever is written to it. */
export const WALLS = ['self-protect', 'route', 'read-only', 'redirect'];

async function refusal(policy: Policy, request: Request, gates: string[]): Promise<GateTrace | undefined> {
  return (await dryRun(policy, request)).gates.find(
    ({ gate, decision }) => decision === 'deny' && gates.includes(gate),
  );
}

/** A file that the rule covers. Either side may be a folder or a file. */
function coveredFile({ root }: Policy, { from, to }: RedirectRule): string {
  const filled = (side: string): string => resolvePath(root, folderOf(side).replaceAll('*', 'any'));
  const isFile = statOf(filled(to))?.isFile() ?? /[^/]\.\w+$/.test(filled(to));
  return isFile ? filled(from) : `${filled(from)}/any-file`;
}

async function* checkRedirects(policy: Policy): AsyncGenerator<Finding> {
  for (const { rules } of settingsOf<{ rules: RedirectRule[] }>(policy, 'redirect').map(({ options }) => options)) {
    for (const rule of rules) {
      const name = `The redirect from ${rule.from} to ${rule.to}`;
      const path = coveredFile(policy, rule);
      const destination = findRedirection(rules, policy.root, { named: path, path })?.path;
      if (!destination) {
        yield finding(
          'fail',
          'redirect-cycle',
          `${name} leads into a circle of redirects, so it is never applied.`,
          'Remove one rule of the circle.',
        );
        continue;
      }
      const wall = await refusal(policy, { kind: 'write', path: destination, content: '\n' }, WALLS);
      if (wall)
        yield finding(
          'fail',
          'redirect-blocked',
          `${name} sends the agent where ${wall.gate} denies the write.`,
          `Change "to", or open that place in ${wall.gate}.`,
        );
    }
  }
}

async function* checkRoute(policy: Policy): AsyncGenerator<Finding> {
  for (const command of settingsOf<{ commands: string[] }>(policy, 'route').flatMap(
    ({ options }) => options.commands,
  )) {
    const { denial, gates } = await dryRun(policy, { kind: 'shell', command });
    const wall = denial && gates.find(({ decision }) => decision === 'deny');
    if (!wall) continue;
    const message = `The route's command \`${command}\` is denied by ${wall.gate}: ${denial.split('\n')[0]}`;
    yield finding('fail', 'route-blocked', message, `Take it off the route, or change ${wall.gate} to allow it.`);
  }
}

/** The commands that a text tells the agent to run. A sentence that warns against one, or leaves it to a person, tells none. */
function recommendedCommands(text: string): string[] {
  const clauses = text.split(/[.;!](?:\s+|$)|\b(?=instead of|rather than|not\b)/i);
  const advice = clauses.filter(
    (clause) => !/\b(not|never|no|instead of|rather than|user|person|human|ask|will)\b|n['’]t\b/i.test(clause),
  );
  return advice.flatMap((clause) =>
    [...clause.matchAll(/`([^`]+)`|\b(?:use|run|try) +(?!`)([^,`]+)/gi)].map(([, quoted, plain]) =>
      (quoted ?? plain ?? '').trim(),
    ),
  );
}

async function* checkInsteads(policy: Policy): AsyncGenerator<Finding> {
  const rules = settingsOf<{ rules: { instead?: string }[] }>(policy, 'commands').flatMap(
    ({ options }) => options.rules,
  );
  const readOnly = settingsOf<{ instead?: string }>(policy, 'read-only').map(({ options }) => options);
  for (const text of new Set([...rules, ...readOnly].flatMap(({ instead }) => instead ?? []))) {
    for (const command of recommendedCommands(text)) {
      const wall = await refusal(policy, { kind: 'shell', command }, ['commands']);
      // Strict mode also refuses prose, which is no command.
      if (!wall || /-shell$/.test(wall.reason ?? '')) continue;
      yield finding(
        'warn',
        'instead-forbidden',
        `"instead": "${text}" recommends a command that is itself forbidden.`,
        'Recommend another, or narrow the rule that forbids it.',
      );
    }
  }
}

export async function* checkContradictions(policy: Policy): AsyncGenerator<Finding> {
  yield* checkRedirects(policy);
  yield* checkRoute(policy);
  yield* checkInsteads(policy);
}
