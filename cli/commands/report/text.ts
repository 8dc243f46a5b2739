import { count, counted, localMinute, shortSession } from '../../output/format.js';
import { table, type Cell } from '../../output/table.js';
import { paint, plain } from '../../output/terminal.js';
import { ENDINGS } from './compliance.js';
import type { Incident } from './gate-counts.js';
import type { Report } from './summarize.js';
import type { Counted } from './tally.js';
import { involves, type Timeline } from './timelines.js';
import {
  bucketName,
  CUT_SHORT_NOTE,
  CUT_SHORT_TITLES,
  cutShortRows,
  ENDING_WORDS,
  HINT_TITLES,
  hintRows,
  incidentText,
  lasted,
  LATENCY_TITLES,
  latencyRows,
  millis,
  noCallsText,
  offCause,
  offLength,
  offTotal,
  percent,
  WAY_PAST_WORDS,
  WAYS_PAST,
  scopeLine,
} from './wording.js';

const LISTED = 5;
const SESSIONS = 10;
const BUCKETS = 14;
const BAR_WIDTH = 30;
const STRIP_WIDTH = 40;
/** Gravest last. */
const MARKS = { off: 'o', warn: 'w', deny: 'x', unlock: 'R' };

/** A title that starts with `>` is that of a column of numbers. A section with no rows is left out. */
function section(heading: string, titles: string[], rows: Cell[][], total: number = rows.length): string[] {
  if (rows.length === 0) return [];
  const columns = titles.map((title) => ({
    title: title.replace('>', '').toUpperCase(),
    right: title.startsWith('>'),
  }));
  const part = total > rows.length ? ` (latest ${rows.length} of ${count(total)})` : '';
  return [`${paint('bold', heading)}${part}\n${table(columns, rows, '  ')}`];
}

function headline({ calls, denials, endings, releases, gotPast, off, cutShort, latency }: Report): string {
  const others = ENDINGS.slice(1).filter((ending) => endings[ending] > 0);
  const rest = others
    .map((ending) => `${count(endings[ending])} ${ENDING_WORDS[ending].label.toLowerCase()}`)
    .join(', ');
  const lines = {
    'Calls judged': count(calls),
    Denials: `${count(denials)}${denials > 0 ? ` (${percent(denials, calls)} of calls)` : ''}`,
    'Led to compliance': `${count(endings.complied)}${denials > 0 ? ` (${percent(endings.complied, denials)})` : ''}${rest && `; ${rest}`}`,
    'MAX_DENY releases': count(releases.count),
    'Switched off': `${offTotal(off)}${off.periods > 0 ? `, ${counted(off.calls, 'call')} unjudged` : ''}`,
    'Got past a gate': `${count(gotPast.script.count)} by a script, ${count(gotPast.release.count)} after a release, ${count(gotPast.warnMode.count)} with a warning`,
    ...(cutShort.calls > 0 && { 'Search cut short': `at ${counted(cutShort.calls, 'call')}` }),
    'Hook latency': latency
      ? `median ${millis(latency.p50)}, p95 ${millis(latency.p95)}, slowest ${millis(latency.max)}`
      : 'not logged',
  };
  return Object.entries(lines)
    .map(([label, value]) => `  ${label.padEnd(19)}${value}`)
    .join('\n');
}

function overTime({ denials, overTime: { unit, buckets } }: Report): string[] {
  const shown = denials > 0 ? buckets.slice(-BUCKETS) : [];
  const peak = Math.max(1, ...shown.map((bucket) => bucket.denials));
  const rows = shown.map((bucket): Cell[] => {
    const bar = '#'.repeat(Math.ceil((BAR_WIDTH * bucket.denials) / peak));
    return [bucketName(bucket.start, unit), count(bucket.calls), count(bucket.denials), { text: bar, style: 'red' }];
  });
  return section(`Denials by ${unit}`, [unit, '>calls', '>denials', ''], rows, buckets.length);
}

const topRows = (entries: Counted[]): Cell[][] =>
  entries.slice(0, LISTED).map((entry) => [count(entry.count), entry.name]);

const incidentRows = (latest: Incident[]): Cell[][] =>
  latest
    .slice(0, LISTED)
    .map((incident) => [localMinute(incident.time), shortSession(incident), incident.gate, incidentText(incident)]);

/** The session from left to right, a character for each call or stretch of calls: its gravest. */
function strip({ entries, length }: Timeline): string {
  const marks = Array.from({ length: Math.min(length, STRIP_WIDTH) }, () => '.');
  for (const [outcome, mark] of Object.entries(MARKS)) {
    const marked = entries.filter((entry) => involves(entry, outcome));
    for (const { index } of marked) marks[Math.floor((index * marks.length) / length)] = mark;
  }
  return marks.join('');
}

function sessions({ timelines, sessions: total }: Report): string[] {
  const rows = timelines
    .slice(0, SESSIONS)
    .map((line) => [
      shortSession(line),
      line.host,
      localMinute(line.from),
      lasted(line),
      count(line.calls),
      count(line.denials),
      strip(line),
    ]);
  const key = paint('dim', '  x denied, w warned, R released, o off. For every call: preflight log --session ID');
  const titles = ['session', 'host', 'started', '>lasted', '>calls', '>denials', 'timeline'];
  return section('Sessions', titles, rows, total).map((text) => `${text}\n${key}`);
}

export function reportText(report: Report): string {
  const { gates, mostDenied, releases, gotPast, off, latency } = report;
  const title = `${paint('bold', `Preflight report for ${plain(report.project)}`)}\n${plain(scopeLine(report))}`;
  if (report.from === null) return `${title}\n\n${noCallsText(report)}`;
  const incidentTitles = ['time', 'session', 'gate', 'what'];
  return [
    title,
    headline(report),
    ...section(
      'Denials by gate',
      ['gate', '>denials', ...ENDINGS.map((ending) => `>${ENDING_WORDS[ending].label}`), '>warnings'],
      gates.map((gate) => [
        gate.gate,
        ...[gate.denials, ...ENDINGS.map((ending) => gate.endings[ending]), gate.warnings].map(count),
      ]),
    ),
    ...overTime(report),
    ...section('Denied most often', ['>times', 'what'], topRows(mostDenied)),
    ...section('Most cited functions', ['>agents', 'function'], topRows(report.mostCited.functions)),
    ...section('Most cited cards', ['>agents', 'card'], topRows(report.mostCited.cards)),
    ...section('What came of reuse hints', HINT_TITLES, hintRows(report)),
    ...section('MAX_DENY releases', incidentTitles, incidentRows(releases.latest), releases.count),
    ...WAYS_PAST.flatMap((way) =>
      section(
        `Got past a gate: ${WAY_PAST_WORDS[way].replace(/^./, (letter) => letter.toLowerCase())}`,
        incidentTitles,
        incidentRows(gotPast[way].latest),
        gotPast[way].count,
      ),
    ),
    ...section(
      'Switched off',
      ['from', 'for', '>calls', 'by'],
      off.latest
        .slice(0, LISTED)
        .map((period) => [localMinute(period.from), offLength(period), count(period.calls), offCause(period)]),
      off.periods,
    ),
    ...section('Searches cut short', CUT_SHORT_TITLES, cutShortRows(report)).map(
      (text) => `${text}\n  ${paint('dim', CUT_SHORT_NOTE)}`,
    ),
    ...section('Hook latency', LATENCY_TITLES, latencyRows(latency)),
    ...sessions(report),
  ].join('\n\n');
}
