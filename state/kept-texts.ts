import { readFileSync, utimesSync } from 'node:fs';
import type { Version } from '../base/changes/version.js';
import { digest } from '../base/digest.js';
import { savePrivately } from './private-file.js';

// Texts of files as they were before and after an agent changed them, each under its digest.

export const textsFolder = (stateDir: string): string => `${stateDir}/texts`;

const pathOf = (stateDir: string, id: string): string => `${textsFolder(stateDir)}/${id}.v1`;

export function keepText(stateDir: string, { id, text }: Version): void {
  if (text === undefined) return;
  try {
    // Pruning goes by this time.
    utimesSync(pathOf(stateDir, id), new Date(), new Date());
  } catch {
    savePrivately(pathOf(stateDir, id), text);
  }
}

/** It has no text if that was never kept, or is pruned or damaged. */
export function keptVersion(stateDir: string, id: string): Version {
  try {
    const text = readFileSync(pathOf(stateDir, id), 'utf8');
    return digest(text) === id ? { id, text } : { id };
  } catch {
    return { id };
  }
}
