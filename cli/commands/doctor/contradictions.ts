import { resolvePath, statOf } from '../../../base/paths.js';
import type { GateResult } from '../../../engine/contract/decision.js';
import type { GateTraits } from '../../../engine/contract/gate.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { findRedirection, folderOf, type RedirectRule } from '../../../gates/redirect/destination.js';
import { dryRun } from '../../../hosts/play/in-process.js';
import { settingsOf } from '../../project/gate-settings.js';
import type { Request } from '../../../hosts/play/requests.js';
import { finding, type Finding } from './finding.js';

// Each check asks the gates about the very step that another rule sends the agent to.

async function refusal(
  policy: Policy,
  request: Request,
  judges: GateTraits['judges'],
): Promise<GateResult | undefined> {
  return (await dryRun(policy, request)).gates.find(
    ({ gate, decision }) => decision === 'deny' && policy.traits[gate]?.judges === judges,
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
      const refused = await refusal(policy, { kind: 'write', path: destination, content: '\n' }, 'paths');
      if (refused)
        yield finding(
          'fail',
          'redirect-blocked',
          `${name} sends the agent where ${refused.gate} denies the write.`,
          `Change "to", or open that place in ${refused.gate}.`,
        );
    }
  }
}

async function* checkRoute(policy: Policy): AsyncGenerator<Finding> {
  for (const command of settingsOf<{ commands: string[] }>(policy, 'route').flatMap(
    ({ options }) => options.commands,
  )) {
    const { denial, gates } = await dryRun(policy, { kind: 'shell', command });
    const refused = denial && gates.find(({ decision }) => decision === 'deny');
    if (!refused) continue;
    const message = `The route's command \`${command}\` is denied by ${refused.gate}: ${denial.split('\n')[0]}`;
    yield finding('fail', 'route-blocked', message, `Take it off the route, or change ${refused.gate} to allow it.`);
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
      const refused = await refusal(policy, { kind: 'shell', command }, 'runs');
      // Strict mode also refuses prose, which is no command.
      if (!refused || /-shell$/.test(refused.reason ?? '')) continue;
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
