import { matchRule, type Match } from './commands/match-rule.js';
import type { RunAction, UnknownAction, UnknownCause } from '../engine/contract/actions.js';
import { defineGate } from '../engine/contract/gate.js';
import { deny, type Verdict } from '../engine/contract/verdict.js';
import { commandForms } from '../shell/programs/spelling.js';
import { MAX_LOGGED_WORDS } from '../state/audit-record.js';

const NOTHING_RAN = 'Nothing in this command line was run.';

/** What strict mode says about each thing that could hide a forbidden command. */
const HIDING_PLACES: Partial<Record<UnknownCause, (detail: string) => string>> = {
  script: (name) => `\`${name}\` runs commands that can't be seen beforehand. Type those commands out instead.`,
  interpreter: (name) =>
    `The code given to \`${name}\` could run any command. Use plain shell commands or your file tools instead.`,
  variable: (line) => `In \`${line}\`, the command is known only at run time. Write it out literally.`,
  subcommand: (line) =>
    `\`${line}\` is no known subcommand, so it may be an alias. Write the real subcommand out literally.`,
};

const quoted = (commands: string[]): string =>
  commands
    .slice(0, 6)
    .map((run) => `\`${run}\``)
    .join(', ');

function denyUnknowns(unknowns: Omit<UnknownAction, 'kind'>[], forbidden: string[]): Verdict | undefined {
  const problems = [...new Set(unknowns.flatMap(({ cause, detail }) => HIDING_PLACES[cause]?.(detail) ?? []))];
  if (problems.length === 0) return undefined;
  const why = forbidden.length > 0 ? `, because it forbids ${quoted(forbidden)}` : '';
  const lines = [
    `This project allows only shell commands that can be checked${why}.`,
    ...problems.slice(0, 5).map((text) => `- ${text}`),
  ];
  return deny([...lines, `${NOTHING_RAN} If it can't be written another way, ask the user to run it.`].join('\n'), {
    reason: 'deny-unsupported-shell',
  });
}

export default defineGate({
  id: 'commands',
  kind: 'prohibition',
  traits: { judges: 'runs', needsOnlyTheCall: true },
  description: 'Denies the listed shell commands, however they are spelled or wrapped.',
  options: ({ z, describe }) => {
    const command = z
      .string()
      .check(z.regex(/^\s*[^\s;|&<>-][^;|&<>]*$/, 'must be one program with its words, such as "git commit"'));
    const rule = z.strictObject({
      run: describe(
        'A program with its subcommand and flags, such as "git push --force", or a list of them.',
        z.union([command, z.array(command).check(z.minLength(1))]),
      ),
      except: describe('Forms of it that are allowed, such as "git stash list".', z.optional(z.array(command))),
      instead: describe('What the agent should do instead.', z.optional(z.string())),
      reason: describe('The code for the log. The default is "deny-command".', z.optional(z.string())),
    });
    return {
      rules: describe('The forbidden commands.', z._default(z.array(rule), [])),
      strict: describe(
        'Also deny what could hide a forbidden command: scripts, inline code, variable commands, bad syntax.',
        z._default(z.boolean(), false),
      ),
    };
  },

  before({ options, actions, runs }) {
    const unknowns = options.strict ? actions.filter((action) => action.kind === 'unknown') : [];
    const syntax = unknowns.find(({ cause }) => cause === 'syntax');
    if (syntax) {
      const message = `This command line is not valid shell: ${syntax.detail}. ${NOTHING_RAN} Fix the syntax and run it again.`;
      return deny(message, { reason: 'deny-invalid-shell' });
    }

    const commands = options.rules.flatMap((rule) => [rule.run].flat().map((text) => ({ ...rule, text: text.trim() })));
    const matching = (match: Match): typeof commands =>
      commands.filter(({ text, except }) => matchRule(text, runs, except) === match);
    const hits = matching('yes');
    if (hits.length > 0) {
      const lines = hits.map(
        ({ text, instead, except = [] }) =>
          `\`${text}\` is not allowed in this project${except.length > 0 ? `, apart from ${quoted(except)}` : ''}. ${instead ?? 'If it is needed, ask the user to run it.'}`,
      );
      const message = [...new Set(lines), `${NOTHING_RAN} Run any other parts of it again on their own.`].join('\n');
      return deny(message, { reason: hits[0]?.reason ?? 'deny-command' });
    }

    if (!options.strict) return undefined;
    const open = matching('maybe').map(({ text }) => ({
      cause: 'variable' as const,
      detail: `${text.split(/\s/)[0]} $...`,
    }));
    return denyUnknowns(
      [...unknowns, ...open],
      commands.map(({ text }) => text),
    );
  },

  missingFromLog({ options, runs, allWrites }) {
    const programs = options.rules
      .flatMap(({ run }) => run)
      .map((text) => commandForms(text.trim().split(/\s+/)).at(-1)?.program.toLowerCase());
    const isPartial = ({ args }: RunAction): boolean =>
      args.length >= MAX_LOGGED_WORDS - 1 ||
      args.some((word) => (word === null ? allWrites.length > 0 && args.length === 1 : /\*\*\*|.\.\.\.$/.test(word)));
    const isCut = runs.some((run) => programs.includes(run.program.toLowerCase()) && isPartial(run));
    return isCut ? 'some arguments are masked or cut in the log' : undefined;
  },
});
