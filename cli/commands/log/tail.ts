import { setTimeout as sleep } from 'node:timers/promises';
import { AuditReader, type AuditPlace } from '../../../state/audit-reader.js';
import { DAY_MS, dayFiles } from '../../../state/audit-reader/day-files.js';
import type { View } from './views.js';

const POLL_MS = 200;
// Most results come within this time, so most calls take one line.
const RESULT_WAIT_MS = 1500;

type Timed = { time: string };

export interface Reading {
  reader: AuditReader;
  badLines: number;
}

interface Tail<Item> extends Reading {
  view: View<Item>;
  items: Item[];
  /** There are earlier items too. */
  more: boolean;
}

/** Where to try reading from: the last day, then the last 4, 16 and so on. */
function startingDays(place: AuditPlace, since: number | undefined): number[] {
  const files = dayFiles(place).flat();
  const days = [...new Set(files.map(({ endsAt }) => endsAt - DAY_MS))].sort((a, b) => b - a);
  return days.slice(0, -1).filter((day, index) => Math.log2(index + 1) % 2 === 0 && day > (since ?? -Infinity));
}

function readFrom<Item extends Timed>(
  place: AuditPlace,
  since: number | undefined,
  limit: number,
  view: View<Item>,
): Tail<Item> {
  let badLines = 0;
  const reader = new AuditReader(place, { since, onBadLine: () => badLines++ });
  const latest = (items: Set<Item>, size: number): Item[] =>
    [...items].sort((a, b) => Date.parse(a.time) - Date.parse(b.time)).slice(-size);
  let kept = new Set<Item>();
  for (const item of view.items(reader.unread())) {
    if (kept.add(item).size > 4 * limit + 1000) kept = new Set(latest(kept, limit + 1));
  }
  return { view, reader, items: latest(kept, limit), more: kept.size > limit, badLines };
}

/** The latest `limit` items. It reads only as many days as that takes, so a year of log costs no more than a week. */
export function tail<Item extends Timed>(
  place: AuditPlace,
  since: number | undefined,
  limit: number,
  newView: () => View<Item>,
): Tail<Item> {
  for (const start of limit === Infinity ? [] : startingDays(place, since)) {
    const found = readFrom(place, start, limit, newView());
    if (found.more) return found;
  }
  return readFrom(place, since, limit, newView());
}

/** Shows what is logged from now on, until the process is stopped. Polling sees new files and works on every file system. */
export async function follow<Item>(reader: AuditReader, view: View<Item>): Promise<never> {
  const waitingSince = new Map<Item, number>();
  for (;;) {
    await sleep(POLL_MS);
    const now = Date.now();
    for (const item of view.items(reader.unread())) if (!waitingSince.has(item)) waitingSince.set(item, now);
    const due = [...waitingSince]
      .filter(([item, since]) => !view.isOpen(item) || now - since >= RESULT_WAIT_MS)
      .map(([item]) => item);
    for (const item of due) waitingSince.delete(item);
    view.show(due);
  }
}
