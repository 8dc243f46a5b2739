import { counted } from '../../../output/format.js';
import { paint, plain, plainLines, print } from '../../../output/terminal.js';
import { shortId, type Outcome, type Placed } from '../outcome.js';

export function summaryOf({ compared, files, findings }: Outcome): string {
  const counts = (['error', 'warning'] as const)
    .map((level) => ({ level, count: findings.filter((finding) => finding.level === level).length }))
    .flatMap(({ level, count }) => (count > 0 ? counted(count, level) : []));
  return `${counts.join(' and ') || 'No findings'} in ${compared}: ${counted(files, 'file')} checked.`;
}

function printEntry(label: string, { gate, file, line, message }: Placed): void {
  print(`${label} ${paint('bold', `${plain(file)}:${line}`)} (${plain(gate)})`);
  print(plainLines(message, '  '));
}

export function printText(outcome: Outcome): void {
  for (const { commit, subject = '' } of outcome.commits ?? [{ commit: undefined, subject: '' }]) {
    const findings = outcome.findings.filter((finding) => finding.commit === commit);
    const waivers = outcome.waivers.filter((waiver) => waiver.commit === commit);
    if (findings.length + waivers.length === 0) continue;
    if (commit) print(paint('cyan', `${shortId(commit)} ${plain(subject)}`));
    for (const finding of findings)
      printEntry(paint(finding.level === 'error' ? 'red' : 'yellow', finding.level), finding);
    for (const waiver of waivers) printEntry(paint('dim', 'waived'), waiver);
    print();
  }
  for (const note of outcome.notes) print(plain(`Note: ${note.replaceAll('\n', ' ')}`));
  print(plain(summaryOf(outcome)));
}
