import { existsSync, readFileSync } from 'node:fs';

export interface OffSwitch {
  /** Undefined for the environment variable. */
  file?: string;
  by?: string;
  reason?: string;
  until?: string;
  /** Why nothing in the file can be read, its `until` included. It follows the file's name. */
  fault?: string;
}

/** `folder` is a project's `.preflight`, or the personal policy's folder. Some editors add `.txt`. */
export const switchFiles = (folder: string): string[] =>
  ['HOOKS_OFF', 'HOOKS_OFF.txt', 'state/HOOKS_OFF', 'state/HOOKS_OFF.txt'].map((name) => `${folder}/${name}`);

/** A file that can't be read, or whose `until` isn't a time, still switches the hooks off. */
export function readSwitch(file: string): OffSwitch {
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    return { file, fault: `can't be read (${(error as NodeJS.ErrnoException).code})` };
  }
  if (text.includes('\0')) return { file, fault: 'is not UTF-8 text (Windows PowerShell writes UTF-16)' };
  const field = (name: string): string | undefined =>
    new RegExp(`^[^\\S\\n]*${name}[^\\S\\n]*:(.*)`, 'im').exec(text)?.[1]?.trim();
  const freeText = text.split('\n').find((line) => line.trim() && !/^\s*(by|until|reason)\s*:/i.test(line));
  return {
    file,
    by: field('by'),
    reason: field('reason') ?? freeText?.trim(),
    until: field('until')?.replace(/^["']|["']$/g, ''),
  };
}

/** When a switch ends. Undefined if its `until` is no ISO time, so that it never does. */
export function expiryOf(until: string): number | undefined {
  const time = /^\d{4}-\d\d-\d\d/.test(until) ? Date.parse(until) : NaN;
  return Number.isNaN(time) ? undefined : time;
}

const hasExpired = ({ until = '' }: OffSwitch): boolean => (expiryOf(until) ?? Infinity) <= Date.now();

/** The switch that is in force, if any. */
export function activeSwitch(folder: string): OffSwitch | undefined {
  if (['1', 'true'].includes(process.env.HOOKS_OFF?.trim() ?? '')) return {};
  return switchFiles(folder)
    .filter((file) => existsSync(file))
    .map(readSwitch)
    .find((found) => !hasExpired(found));
}
