import { lstatSync, readlinkSync } from 'node:fs';
import { digest } from '../digest.js';
import { statOf } from '../paths.js';
import { readBytes } from '../read-bytes.js';
import { MIB } from '../text.js';

export const MAX_TEXT_BYTES = 4 * MIB;

/** What a file held at some time. */
export interface Version {
  /** Equal for equal content, whatever the line ends. */
  id: string;
  /** With `\n` line ends and no BOM. Missing for a link and for a file that is binary or wasn't read. */
  text?: string;
}

/** A side is missing where the file doesn't exist. */
export interface FileChange {
  /** Absolute. */
  path: string;
  before?: Version;
  after?: Version;
}

export function versionOf(bytes: Buffer): Version {
  if (bytes.includes(0)) return { id: digest(bytes) };
  const text = bytes
    .toString()
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n');
  return { id: digest(text), text };
}

export const linkVersion = (target: string): Version => ({ id: `link:${digest(target)}` });

/** For a file that is too large to read. `stamp` changes when it does. */
export const unreadVersion = (stamp: string): Version => ({ id: `unread:${stamp}` });

export const isUnread = (version: Version | undefined): boolean => version?.id.startsWith('unread:') === true;

export function versionOnDisk(path: string, maxBytes: number = MAX_TEXT_BYTES): Version | undefined {
  const stats = statOf(path, lstatSync);
  if (stats?.isSymbolicLink()) return linkVersion(readlinkSync(path));
  if (!stats?.isFile()) return undefined;
  return stats.size > maxBytes ? unreadVersion(`${stats.size}-${stats.mtimeMs}`) : versionOf(readBytes(path));
}

export const differs = ({ before, after }: FileChange): boolean => before?.id !== after?.id;
