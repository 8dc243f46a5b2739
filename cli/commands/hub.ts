import type { HubReport } from '../../catalog/cards/check-hub.js';
import { defineCommand, JSON_FLAG, UsageError } from '../command.js';
import { counted } from '../output/format.js';
import { paint, plain, print, printJson } from '../output/terminal.js';
import { addMissingCards, checkProjectHubs, type HubAdditions } from '../project/hubs.js';
import { requirePolicy } from '../project/project.js';

function printAdditions({ added, cutShort }: HubAdditions): void {
  for (const { file, id, workspace } of added)
    print(`${paint('green', 'added')} ${plain(`${id ? `${id}. ` : ''}${workspace} to ${file}`)}`);
  if (added.length === 0) print('No workspace needs a new card.');
  if (cutShort) print('Not all of the code was read, so better Reuse lines may exist. `preflight index` helps.');
}

function printReport({ file, cards, paths, reuse, findings }: HubReport): void {
  for (const { code, line, message, fix } of findings)
    print(`${plain(`${file}:${line}: ${message}`)} ${paint('dim', `[${code}]`)}\n  ${plain(fix)}`);
  const size = [counted(cards, 'card'), counted(paths, 'glob'), counted(reuse, 'Reuse line')].join(', ');
  print(
    `${plain(file)}: ${size}, ${paint(findings.length > 0 ? 'red' : 'green', counted(findings.length, 'finding'))}.`,
  );
}

export default defineCommand({
  summary: 'Check that the hub is true and has a card for each workspace. Exit 1 on a finding.',
  flags: { write: { help: 'first add a card for each workspace that has none' }, ...JSON_FLAG },
  async run({ write, json }) {
    const policy = await requirePolicy();
    if (policy.fault) throw new Error(policy.fault);
    if (policy.hubs.length === 0)
      throw new UsageError('The policy names no hub. Add "preflight-sheet": {} to its "gates" first.');
    const additions = write ? await addMissingCards(policy) : undefined;
    const reports = await checkProjectHubs(policy);
    const findings = reports.flatMap((report) => report.findings);
    if (json) {
      const hubs = reports.map(({ file, cards, paths, reuse }) => ({ file, cards, paths, reuse }));
      printJson({ v: 1, ok: findings.length === 0, hubs, findings, added: [], ...additions });
    } else {
      if (additions) printAdditions(additions);
      reports.forEach(printReport);
    }
    return findings.length > 0 ? 1 : 0;
  },
});
