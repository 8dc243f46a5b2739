import { clip } from '../base/text.js';
import type { Write } from '../engine/contract/actions.js';
import { addedLines } from '../engine/contract/added-lines.js';
import { defineGate, NO_FILE_TEXT, type GateContext } from '../engine/contract/gate.js';
import { advise, deny, type Finding, type Verdict } from '../engine/contract/verdict.js';
import { breachesOf, covers, patternProblem, type Breach, type ContentRule } from './content/rules.js';

const LINES_QUOTED = 5;
const QUOTE = { length: 160, lead: 40 };
const CLOSING = 'Send the change again with that put right.';

type Context = GateContext<{ rules: ContentRule[] }>;

/** The policy has to spell what it forbids, and a sheet may speak of it. */
const judgedWrites = ({ writes, project, options, agent }: Context): Write[] =>
  writes.filter(
    ({ change, path, file }) =>
      change === 'write' &&
      path !== project.configFile &&
      path !== agent.sheet &&
      options.rules.some((rule) => covers(rule, file)),
  );

/** Of a long line, the part around the match. */
function quote({ text, column }: Breach): string {
  const start = text.length > QUOTE.length ? Math.max(0, column - QUOTE.lead) : 0;
  return clip((start > 0 ? '...' : '') + text.slice(start).trim(), QUOTE.length);
}

const remedy = ({ forbid, unless, instead }: ContentRule): string =>
  instead?.trim() || `No new line may match /${clip(forbid)}/${unless ? ` unless it matches /${clip(unless)}/` : ''}.`;

const findingOf = (breach: Breach): Finding => ({
  path: breach.path,
  line: breach.line,
  message: `This line is not allowed: ${quote(breach)}\n${remedy(breach.rule)}`,
});

function denial(breaches: Breach[], { project }: Context): string {
  const shown = breaches.slice(0, LINES_QUOTED);
  const byRule = [...new Set(shown.map(({ rule }) => rule))].flatMap((rule) => [
    ...shown
      .filter((breach) => breach.rule === rule)
      .map((breach) => `- ${project.show(breach.path)}${breach.line ? `:${breach.line}` : ''}: ${quote(breach)}`),
    `  ${remedy(rule)}`,
  ]);
  const more = breaches.length > shown.length ? [`- and ${breaches.length - shown.length} more`] : [];
  const opening = `This change adds ${breaches.length > 1 ? 'lines' : 'a line'} that the project doesn't allow:`;
  return [opening, ...byRule, ...more, CLOSING].join('\n');
}

/** A pattern that runs away is the policy's fault, so it stops nothing, and the person hears of it. */
function slowNotice(slow: ContentRule[]): string {
  const patterns = slow.flatMap(({ forbid, unless }) => [forbid, unless ?? []].flat()).map((text) => `/${clip(text)}/`);
  return `The "content" gate gave up on ${patterns.join(', ')}, which took too long, so these lines are unchecked. Simplify it: a repeat within a repeat, as in (a+)+, is the usual cause.`;
}

function judge(context: Context): Verdict | undefined {
  const files = new Map(judgedWrites(context).map(({ path, file }) => [path, file]));
  if (files.size === 0) return undefined;
  const lines = addedLines(context.allWrites);
  const [breaches, slow]: [Breach[], ContentRule[]] = [[], []];
  for (const rule of context.options.rules) {
    const paths = new Set([...files.keys()].filter((path) => covers(rule, files.get(path))));
    const covered = lines.filter(({ path }) => paths.has(path));
    // Half, so that a pattern that runs away leaves time for the next.
    const found = breachesOf(rule, covered, context.timeLeft() / 2);
    if (!found) slow.push(rule);
    for (const breach of found ?? []) breaches.push(breach);
  }
  const gaveUp = slow.length > 0 ? { notice: slowNotice(slow), cutShort: 'slow-pattern' } : undefined;
  if (breaches.length > 0)
    return deny(denial(breaches, context), { reason: 'deny-content', findings: breaches.map(findingOf), ...gaveUp });
  return gaveUp && advise(`Tell the user: ${gaveUp.notice}`, { reason: 'slow-pattern', findings: [], ...gaveUp });
}

export default defineGate({
  id: 'content',
  kind: 'prohibition',
  traits: { judgesChanges: true },
  description: 'Denies a write that adds a forbidden line.',
  options({ z, globs, describe }) {
    const pattern = (): ReturnType<typeof z.string> =>
      z.string().check(z.refine((text) => !patternProblem(text), { error: ({ input }) => patternProblem(`${input}`) }));
    const rule = z.strictObject({
      paths: describe('The files that the rule is about. By default, all in the project.', globs(['**'])),
      forbid: describe('A regular expression that no added line may match.', pattern()),
      unless: describe('A regular expression. A line that matches it too is allowed.', z.optional(pattern())),
      ignoreCase: describe('Whether both expressions ignore letter case.', z.optional(z.boolean())),
      instead: describe('What the agent should write instead.', z.optional(z.string())),
    });
    return { rules: describe('The forbidden lines.', z.array(rule)) };
  },
  before: judge,
  missingFromLog: (context) => (judgedWrites(context).length > 0 ? NO_FILE_TEXT : undefined),
});
