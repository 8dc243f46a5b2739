import { expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import readOnly from '../../gates/read-only.js';

function runTables(tables) {
  const bodies = [];
  testGate(readOnly, { test: (_name, body) => bodies.push(body), ...tables });
  return Promise.all(bodies.map((body) => body()));
}

test.each([
  [{ pass: [{ write: 'a' }] }, 'Expected pass, got deny'],
  [{ deny: [{ read: 'a' }] }, 'Expected deny, got pass'],
  [{ deny: [{ write: 'a', says: 'never said' }] }, 'Expected never said in'],
  [{ deny: [{ write: 'a', say: 'never said' }] }, 'Unknown key "say"'],
  [{ pass: [{ read: 'a' }], denny: [{ read: 'a' }] }, 'Unknown key "denny"'],
  [{ pass: [] }, 'hold no case'],
])('the tester fails %j', async (tables, message) => {
  await expect(async () => runTables(tables)).rejects.toThrow(message);
});
