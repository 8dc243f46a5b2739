import { test } from 'vitest';
import { testGate } from '../../api/testing.js';
import route from '../../gates/route.js';

const COMMAND = 'node check.js doc.md > out/report.json';

testGate(route, {
  test,
  options: { commands: [COMMAND], reads: ['./out/report.json'] },
  files: { 'doc.md': 'text\n', 'out/report.json': '{}\n' },
  pass: [
    { run: COMMAND },
    { run: ` ${COMMAND}\n` },
    { read: 'out/report.json' },
    { read: 'out/../out/report.json' },
    { run: 'cat out/report.json' },
    { run: `sed -n '1,200p' "out/report.json"` },
  ],
  deny: [
    {
      read: 'doc.md',
      says: ['Reading doc.md', `\n  ${COMMAND}\n`, '\n  out/report.json\n'],
      reason: 'deny-route-read',
    },
    { read: 'out/report.json.bak' },
    { run: `${COMMAND} && ls`, reason: 'deny-route-command' },
    { run: `${COMMAND}\ncat doc.md` },
    { run: COMMAND.replace(' ', '  ') },
    { run: 'cat doc.md' },
    { run: 'cat out/report.json doc.md' },
    { run: 'cat out/report.json; grep . doc.md' },
    { run: 'cat out/report.json > copy.json' },
    { run: '# nothing' },
    { write: 'out/report.json', reason: 'deny-route-tool' },
    { tool: 'Grep', says: 'The tool Grep' },
    { tool: 'mcp__web__fetch', reason: 'deny-route-tool' },
    { name: 'an empty route', options: { commands: [], reads: [] }, read: 'doc.md', says: 'tell the user' },
  ],
});
