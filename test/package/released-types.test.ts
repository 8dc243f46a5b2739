// The declarations are built only for publishing, so this builds them in a copy of the checkout.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { checkAgainstPackage } from '../release/public-types.js';
import { missingFrom, PACKAGE_ROOT, RELEASE, released } from '../release/released.js';

const NOT_COPIED = ['.git', '.cache', 'dist', 'node_modules'];

test("a gate written for the release type-checks, and the release's types keep their names and members", () => {
  const copy = mkdtempSync(join(tmpdir(), 'types-'));
  cpSync(PACKAGE_ROOT, copy, { recursive: true, filter: (path) => !NOT_COPIED.includes(basename(path)) });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  execFileSync(process.execPath, ['scripts/build.mjs', '--types'], { cwd: copy });
  // Inside the copy, the package's own name leads through its `exports` to `dist/types`.
  const gate = join(copy, 'team-gate.ts');
  cpSync(join(RELEASE, 'team-gate.ts.txt'), gate);

  const { errors, exports } = checkAgainstPackage(gate);
  expect(errors).toEqual([]);
  for (const [name, lines] of Object.entries(released('types.json')))
    expect(missingFrom(exports[name], lines), name).toEqual([]);
});
