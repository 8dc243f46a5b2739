import { print } from '../../../output/terminal.js';
import { withCommit, type Outcome, type Placed } from '../outcome.js';
import { code, prose } from './markdown-text.js';
import { summaryOf } from './text.js';

/** A comment on a pull request holds 65,536 characters. */
const MAX_ROWS = 50;

export function section(title: string, rows: string[]): string[] {
  const more = rows.length > MAX_ROWS ? [`and ${rows.length - MAX_ROWS} more`] : [];
  return rows.length > 0
    ? ['', `### ${title}`, '', ...[...rows.slice(0, MAX_ROWS), ...more].map((row) => `- ${row}`)]
    : [];
}

const row = (entry: Placed): string =>
  `${code(`${entry.file}:${entry.line}`)} (${prose(entry.gate)}): ${prose(withCommit(entry))}`;

export function printMarkdown(outcome: Outcome): void {
  const { findings, waivers, notes } = outcome;
  const ofLevel = (wanted: string): string[] => findings.filter(({ level }) => level === wanted).map(row);
  const lines = [
    '## Preflight',
    '',
    prose(summaryOf(outcome)),
    ...notes.flatMap((note) => ['', `**Note:** ${prose(note)}`]),
    ...section('Errors', ofLevel('error')),
    ...section('Warnings', ofLevel('warning')),
    ...section('Waived by a comment', waivers.map(row)),
  ];
  print(lines.join('\n'));
}
