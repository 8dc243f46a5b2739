import type { Stats } from 'node:fs';

/** Tells one version of a file from another without opening it. */
export const stampOf = (stats: Stats): string => `${stats.size}:${stats.mtimeMs}`;
