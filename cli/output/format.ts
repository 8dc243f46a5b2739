import type { PolicySource } from '../../engine/policy/policy.js';
import { projectName } from '../../state/shared-log.js';

const SHORT_ID_LENGTH = 8;
const MAX_WHOLE_ID_LENGTH = 20;
const MAX_LISTED = 3;

const two = (value: number): string => String(value).padStart(2, '0');

/** `2026-03-02 09:00:05`, in this machine's time zone. */
export function localTime(time: number | string): string {
  const date = new Date(time);
  const day = `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
  return `${day} ${two(date.getHours())}:${two(date.getMinutes())}:${two(date.getSeconds())}`;
}

export const localMinute = (time: number | string): string => localTime(time).slice(0, -3);

export const count = (value: number): string => value.toLocaleString('en-US');

export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

export const listed = (items: string[]): string =>
  items.slice(0, MAX_LISTED).join(', ') + (items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '');

/** How tables show a session. `--session` takes this form too. */
export function shortSession({ session, parent }: { session: string; parent?: string | undefined }): string {
  if (session.length <= MAX_WHOLE_ID_LENGTH) return session;
  return parent ? `${parent.slice(0, SHORT_ID_LENGTH)}/${session.slice(-4)}` : session.slice(0, SHORT_ID_LENGTH);
}

/** The personal log spans projects, so the folder that the command ran in says nothing about it. */
export const logName = ({ scope, root }: PolicySource): string =>
  scope === 'user' ? 'personal policy' : projectName(root);

export const skippedNote = (lines: number): string =>
  `Skipped ${counted(lines, 'line')} of the log that held no whole record.`;
