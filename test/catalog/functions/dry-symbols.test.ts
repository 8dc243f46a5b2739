import { describe, expect, test } from 'vitest';
import { checkDryClaim } from '../../../catalog/functions/dry-claim.lazy.js';
import { scratchFolder } from '../../support/files.js';

const FILES = {
  'a.ts': `export class Scene {
  size = 1;
  draw() {
    const local = 1;
  }
}
export interface Box {}
export const Env = z.object({
  POOL: z.number(),
});
export const Row = memo(
  () => null,
);
enum Hidden { A }
let counter = 0;
const { join } = require('path');
export namespace N { export type Id = string; }
export default Scene;`,
  'index.ts':
    'export * from "./a"; export type { Box as Shape, Row as Line } from "./a"; export { default } from "./a";',
  'a.vue': '<template />\n<script setup>\nconst store = useStore();\nfunction save() {\n}\n</script>',
  'a.py':
    'import os\nLIMIT = 3\nclass Scene:\n    size = 1\n    @cache\n    def draw(self):\n        local = 1\n\n\ntype Id = str\n',
  'a.go':
    'package a\nconst (\n\tA, B = 1, 2\n)\ntype Scene struct {\n\tsize int\n}\nfunc (s Scene) Draw() {\n\tvar local = 1\n}\n',
  'a.rs':
    'const LIMIT: u8 = 3;\nstruct Scene {\n    size: u8,\n}\nimpl Scene {\n    fn draw() {\n        const LOCAL: u8 = 1;\n    }\n}\n',
  'A.java':
    'class A {\n  static final int LIMIT = 3;\n  int size;\n  @Deprecated\n  void draw() {\n    int local;\n  }\n  interface Box {}\n}\n',
  'a.sh': 'x=1\nbuild() {\n  :\n}\n',
};

function check(file, name, symbols) {
  const root = scratchFolder(FILES);
  return checkDryClaim({ root, stateDir: `${root}/.state`, file, name, symbols, timeLeft: () => 0 });
}

describe('a claim that holds says where the declaration is', () => {
  test.each([
    ['a.ts', 'Scene.draw', 3, 5],
    ['a.ts', 'Row', 11, 13],
    ['index.ts', 'Row', 11, 13, 'a.ts'],
    ['a.vue', 'save', 4, 5],
    ['a.py', 'draw', 6, 7],
    ['a.go', 'Scene.Draw', 8, 10],
    ['a.rs', 'draw', 6, 8],
    ['A.java', 'A.draw', 5, 7],
    ['a.sh', 'build', 2, 4],
  ])('%s :: %s', async (file, name, line, endLine, home = file) => {
    expect(await check(file, name)).toEqual({ holds: true, declaration: { file: home, line, endLine } });
  });
});

describe('symbols', () => {
  test.each([
    ['a.ts', 'Scene', 1, 6],
    ['a.ts', 'Box', 7, 7],
    ['a.ts', 'Env', 8, 10],
    ['a.ts', 'Hidden', 14, 14],
    ['a.ts', 'N.Id', 17, 17],
    ['index.ts', 'Env', 8, 10, 'a.ts'],
    ['index.ts', 'Shape', 7, 7, 'a.ts'],
    ['index.ts', 'default', 1, 6, 'a.ts'],
    ['a.vue', 'store', 3, 3],
    ['a.py', 'LIMIT', 2, 2],
    ['a.py', 'Scene', 3, 7],
    ['a.py', 'Id', 10, 10],
    ['a.go', 'B', 3, 3],
    ['a.go', 'Scene', 5, 7],
    ['a.rs', 'LIMIT', 1, 1],
    ['a.rs', 'Scene', 2, 4],
    ['A.java', 'A', 1, 9],
    ['A.java', 'A.LIMIT', 2, 2],
    ['A.java', 'Box', 8, 8],
  ])('%s :: %s holds only with the option', async (file, name, line, endLine, home = file) => {
    expect(await check(file, name, true)).toEqual({ holds: true, declaration: { file: home, line, endLine } });
    expect((await check(file, name, false)).holds).toBe(false);
  });

  test.each([
    ...['size', 'local', 'Env.POOL', 'counter', 'join'].map((name) => ['a.ts', name]),
    ['index.ts', 'Hidden'],
    ...['os', 'size', 'local'].map((name) => ['a.py', name]),
    ...['a.go', 'A.java'].flatMap((file) => ['size', 'local'].map((name) => [file, name])),
    ['a.rs', 'LOCAL'],
  ])('%s :: %s is none', async (file, name) => {
    expect((await check(file, name, true)).holds).toBe(false);
  });

  test('a slip in a symbol gets it as a hint', async () => {
    expect((await check('a.py', 'LIMT', true)).problem).toContain('\nDRY: a.py :: LIMIT\n');
  });
});
