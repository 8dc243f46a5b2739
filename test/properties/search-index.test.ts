import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAll, git, scratchFolder, writeFiles } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';
import { find, indexTree } from '../support/search.js';
import { relaxTimeLimits } from '../support/in-process/patience.mjs';

relaxTimeLimits();

const FILES = ['a.ts', 'a/b.ts', 'a-c.js', 'é.ts'];
// Of one length, so that a file's size never gives an edit away.
const NAMES = ['loadApples', 'peelLemons', 'sliceMango'];
const declare = (name) => `function ${name}() {}\n`;

const file = fc.constantFrom(...FILES);
const step = fc.oneof(
  fc.tuple(fc.constant('write'), file, fc.constantFrom(...NAMES)),
  fc.tuple(fc.constant('remove'), file),
  fc.constantFrom(['index'], ['commit'], ['git', 'add', '-A'], ['git', 'reset', '--hard'], ['git', 'stash', '-u']),
  fc.constantFrom(['git', 'reset', '--hard', 'first'], ['git', 'reset', 'first'], ['git', 'add', '-N', '.']),
);
const STEPS = {
  write: (root, path, name) => writeFiles(root, { [path]: declare(name) }),
  remove: (root, path) => rmSync(`${root}/${path}`, { force: true }),
  index: indexTree,
  commit: commitAll,
  git(root, ...args) {
    // A stash refuses files that are only announced.
    if (args[0] === 'stash') git(root, 'add', '-A');
    git(root, ...args);
  },
};

test('whatever happens to a checkout, the index finds what a search without it finds', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 10 }), async (steps) => {
      const root = commitAll(scratchFolder(Object.fromEntries(NAMES.map((name, n) => [FILES[n], declare(name)]))));
      git(root, 'tag', 'first');
      await indexTree(root);
      for (const [kind, ...args] of steps) await STEPS[kind](root, ...args);
      for (const name of NAMES)
        expect(await find(root, name)).toEqual(await find(root, name, { stateDir: `${root}/.none` }));
    }),
    fuzzOptions(8),
  );
});
