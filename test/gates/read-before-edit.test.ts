import { test } from 'vitest';
import { testGate } from '../../api/testing.js';
import gate from '../../gates/read-before-edit.js';

testGate(gate, {
  test,
  files: {
    'src/a.ts': 'one\ntwo\nthree\n',
    'src/b.ts': 'b\n',
    'src/empty.ts': '',
    'src/logo.png': Buffer.from([137, 0, 1]),
    'notes.md': 'x\n',
  },
  pass: [
    { write: 'src/new.ts' },
    { write: 'notes.md' },
    { write: 'src/empty.ts' },
    { delete: 'src/logo.png' },
    { name: 'any range', write: 'src/a.ts', after: [{ read: { path: 'src/a.ts', range: { from: 2, to: 2 } } }] },
    { name: 'a shell read', run: 'sed -i s/one/1/ src/a.ts', after: [{ run: 'head -1 src/a.ts' }] },
    { name: 'its own file', write: 'src/new.ts', after: [{ write: 'src/new.ts' }] },
    { run: 'npx prettier --write src/a.ts' },
    {
      name: 'read, then formatted',
      write: 'src/a.ts',
      after: [{ read: 'src/a.ts' }, { run: 'npx prettier --write src/a.ts' }],
    },
    { run: 'git mv src/a.ts src/c.ts' },
  ],
  deny: [
    { write: 'src/a.ts', says: 'Read src/a.ts before', reason: 'deny-unread-file' },
    { delete: 'src/a.ts' },
    { run: 'sed -i s/one/1/ src/*.ts', after: [{ read: 'src/b.ts' }], says: 'Read src/a.ts before' },
    { run: 'cp notes.md src/a.ts; echo x >> src/b.ts', says: '- src/a.ts\n- src/b.ts' },
    { name: 'only counted', write: 'src/a.ts', after: [{ run: 'cat src/a.ts | wc -l' }] },
    {
      name: 'a range past the end',
      write: 'src/a.ts',
      after: [{ read: { path: 'src/a.ts', range: { from: 50, to: 60 } } }],
    },
    { name: 'only formatted', write: 'src/a.ts', after: [{ run: 'npx prettier --write src/a.ts' }] },
  ],
});
