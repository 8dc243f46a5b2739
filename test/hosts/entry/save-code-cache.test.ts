import { expect, test } from 'vitest';
import { saveLeanCache } from '../../../hosts/entry/save-code-cache.js';
import { readChecked } from '../../../state/checked-file.js';
import { scratchFolder } from '../../support/files.js';

test("a rare outcome's code is cached only until a usual one comes up", ({ onTestFinished }) => {
  const { uptime } = process;
  process.uptime = () => 0;
  onTestFinished(() => void (process.uptime = uptime));
  const cacheFile = `${scratchFolder()}/engine.bin`;
  const stored = () => readChecked(cacheFile)?.toString().split('\n')[1].split(',') ?? [];
  const script = { createCachedData: () => Buffer.from('code') };
  const after = ['denied', 'pass', 'pass', 'denied', 'other'].map((outcome) => {
    saveLeanCache({ script, cacheFile, outcomes: stored() }, outcome, outcome === 'denied');
    return stored().join();
  });
  expect(after).toEqual(['rare', '', 'pass', 'pass', 'pass,other']);
  expect(readChecked(cacheFile).indexOf('code')).toBe(0);
});
