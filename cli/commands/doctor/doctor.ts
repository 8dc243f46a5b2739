import { defineCommand, JSON_FLAG } from '../../command.js';
import { examine } from './examine.js';
import type { Finding, Level } from './finding.js';
import type { Proof } from './play-through.js';
import { counted } from '../../output/format.js';
import { requirePolicy, USER_FLAG } from '../../project/project.js';
import { paint, plain, plainLines, print, printJson } from '../../output/terminal.js';

const STYLES = { fail: 'red', warn: 'yellow', note: 'dim' } as const;
const INDENT = '      ';

function printFinding({ level, code, message, fix }: Finding): void {
  print(`${paint(STYLES[level], level)}  ${plainLines(message, INDENT).trimStart()} ${paint('dim', `[${code}]`)}`);
  print(`${INDENT}Fix: ${plain(fix)}`);
}

function story({ file, steps, refusedBy }: Proof): string {
  if (refusedBy) return `an edit of ${file} is denied by ${refusedBy}, as the policy says`;
  return steps.length > 0
    ? `an edit of ${file} passes after the agent ${steps.join(', ')}`
    : `an edit of ${file} is checked, and passes`;
}

/** Hosts that went the same way share a line. */
function printProofs(proofs: Proof[]): void {
  for (const text of new Set(proofs.map(story))) {
    const hosts = proofs.filter((proof) => story(proof) === text).map(({ host }) => host);
    print(`${paint('green', 'ok')}    ${hosts.join(', ')}: ${plain(text)}.`);
  }
}

export default defineCommand({
  summary: 'Check the setup, and prove that an agent can get through the registered hooks. Exit 1 on a failure.',
  flags: { strict: { help: 'exit 1 on a warning too' }, ...USER_FLAG, ...JSON_FLAG },
  async run(flags) {
    const { proofs, findings } = await examine(await requirePolicy(flags));
    const at = (wanted: Level): number => findings.filter(({ level }) => level === wanted).length;
    const ok = at('fail') === 0 && !(flags.strict && at('warn') > 0);

    if (flags.json) printJson({ ok, findings, proofs });
    else {
      printProofs(proofs);
      findings.forEach(printFinding);
      print(
        `\n${paint(ok ? 'green' : 'red', `${counted(at('fail'), 'failure')}, ${counted(at('warn'), 'warning')}.`)}`,
      );
    }
    return ok ? 0 : 1;
  },
});
