// Words that the terminal and the page share.
import { formatDuration } from '../../arguments/duration.js';
import { count, counted, localMinute, localTime } from '../../output/format.js';
import { HINT_ENDINGS, type HintEnding } from './citations.js';
import type { Ending } from './compliance.js';
import type { Incident, GatesSummary } from './gate-counts.js';
import type { LatencySummary } from './latency.js';
import type { OffPeriod, OffSummary } from './off-periods.js';
import type { Unit } from './over-time.js';
import type { Report } from './summarize.js';
import type { Timeline } from './timelines.js';

export const ENDING_WORDS: Record<Ending, { label: string; meaning: string }> = {
  complied: { label: 'Complied', meaning: 'The agent did what was asked, and the same files then passed.' },
  changedCourse: { label: 'Changed course', meaning: 'It did other work instead. For a prohibition, that is the aim.' },
  released: { label: 'Released', meaning: 'It kept failing, so MAX_DENY opened the gate.' },
  gotPast: { label: 'Got past', meaning: 'A script, warn mode or the off switch let it by.' },
  noFurther: { label: 'Went no further', meaning: 'No call has passed in that session since.' },
};

export const WAY_PAST_WORDS: Record<keyof GatesSummary['gotPast'], string> = {
  script: 'By a script, seen afterwards',
  release: 'After a MAX_DENY release',
  warnMode: 'With only a warning',
};

export const WAYS_PAST = Object.keys(WAY_PAST_WORDS) as (keyof typeof WAY_PAST_WORDS)[];

/** Never rounds to all or none unless it is so. */
export function percent(part: number, whole: number): string {
  if (whole === 0) return '-';
  const rounded = Math.round((100 * part) / whole);
  if (rounded === 0 && part > 0) return '<1%';
  return rounded === 100 && part < whole ? '>99%' : `${rounded}%`;
}

export const millis = (ms: number): string => `${count(ms < 10 ? ms : Math.round(ms))} ms`;

export function bucketName(start: string, unit: Unit): string {
  const length = { hour: 16, day: 10, week: 10, month: 7, year: 4 }[unit];
  return localTime(start).slice(0, length);
}

export function scopeLine({ from, to, sessions, filters }: Report): string {
  const period = from && to ? [[...new Set([from, to].map(localMinute))].join(' to ')] : [];
  return [...period, counted(sessions, 'session'), ...filters].join(', ');
}

export const offTotal = ({ ms, periods }: OffSummary): string => (periods === 0 ? 'never' : formatDuration(ms));

export const offLength = ({ ms, byHand, open }: OffPeriod): string =>
  `${byHand ? 'at least ' : ''}${formatDuration(ms)}${open ? ', no end logged' : ''}`;

export const offCause = ({ byHand, by, note }: OffPeriod): string =>
  byHand ? 'HOOKS_OFF file or variable' : [by ?? 'preflight off', note].filter(Boolean).join(': ');

export const incidentText = ({ files, command }: Incident): string =>
  files && command ? `${files} (${command})` : files || (command ?? '');

export const noCallsText = ({ filters }: Report): string =>
  `No agent calls are logged${filters.length > 0 ? ' that match' : ' yet'}.`;

export const lasted = ({ from, to }: Timeline): string => formatDuration(Date.parse(to) - Date.parse(from));

const CUT_SHORT_WORDS = new Map([
  ['time', 'time ran out'],
  ['damaged-index', 'the index is damaged'],
]);

export const CUT_SHORT_TITLES = ['Gate', '>Searches', 'Why'];

export const CUT_SHORT_NOTE =
  'Such a search may miss an existing function. `preflight index` builds the index that it needs.';

export const cutShortRows = ({ cutShort }: Report): string[][] =>
  cutShort.causes.map((cause) => [cause.gate, count(cause.count), CUT_SHORT_WORDS.get(cause.reason) ?? cause.reason]);

export const LATENCY_TITLES = ['Host', '>Runs', '>Median', '>p95', '>p99', '>Slowest'];

export const latencyRows = (latency: LatencySummary | null): string[][] =>
  latency?.hosts.map(({ host, runs, p50, p95, p99, max }) => [
    host,
    count(runs),
    ...[p50, p95, p99, max].map(millis),
  ]) ?? [];

const HINT_WORDS: Record<HintEnding, string> = {
  reused: 'Reused an existing function',
  new: 'Kept its own with a NEW line',
  ignored: 'Kept its own with a comment',
  nothing: 'Did nothing about it',
};

export const HINT_TITLES = ['The agent', '>Hints', '>Share'];

export const hintRows = ({ reuseHints: hints }: Report): string[][] =>
  hints.total === 0
    ? []
    : HINT_ENDINGS.map((ending) => [HINT_WORDS[ending], count(hints[ending]), percent(hints[ending], hints.total)]);
