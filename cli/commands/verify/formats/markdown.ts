import { counted, listed, shortSession } from '../../../output/format.js';
import { print } from '../../../output/terminal.js';
import type { AgentWork } from '../agent-work.js';
import { withCommit, type Outcome, type Placed } from '../outcome.js';
import { code, prose } from './markdown-text.js';
import { summaryOf } from './text.js';

/** A comment on a pull request holds 65,536 characters. */
const MAX_ROWS = 50;

function section(title: string, rows: string[]): string[] {
  const more = rows.length > MAX_ROWS ? [`and ${rows.length - MAX_ROWS} more`] : [];
  return rows.length > 0
    ? ['', `### ${title}`, '', ...[...rows.slice(0, MAX_ROWS), ...more].map((row) => `- ${row}`)]
    : [];
}

const row = (entry: Placed): string =>
  `${code(`${entry.file}:${entry.line}`)} (${prose(entry.gate)}): ${prose(withCommit(entry))}`;

function claimRow({ label, target, reason, used }: AgentWork['claims'][number]): string {
  const use = used === undefined ? '' : used ? ' (used in the diff)' : ' (**not used** in the diff)';
  return `${prose(label)}: ${target ? code(target) : 'none'}${reason ? ` - ${prose(reason)}` : ''}${use}`;
}

function agentSections({ sessions, reads, claims, released, unjudgedCalls }: AgentWork): string[] {
  const who = sessions.map((each) => `${code(shortSession(each))} (${prose(each.host)})`);
  const unjudged = unjudgedCalls > 0 ? [`${counted(unjudgedCalls, 'call')} ran with the hooks switched off.`] : [];
  return [
    '',
    `The log of this checkout has ${counted(sessions.length, 'agent session')} behind this change: ${listed(who)}.`,
    ...section('What the agents claimed', claims.map(claimRow)),
    ...section('Releases', [
      ...released.map((gate) => `${code(gate)} was released with its demand not met.`),
      ...unjudged,
    ]),
    ...section('What the agents read', reads.map(code)),
  ];
}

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
    ...(outcome.agents ? agentSections(outcome.agents) : []),
  ];
  print(lines.join('\n'));
}
