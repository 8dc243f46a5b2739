import { expect, test } from 'vitest';
import { commitAll, scratchFolder } from '../../support/files.js';
import { createProject, projectAt } from '../../support/project.js';

const files = {
  'src/my shapes/도형.tsx':
    'export class Shape {\n  bounds<T extends { a: "b" }>(\n    of: T, // why\n  ): Box {}\n}\nexport const BoundsView = memo(View);\n',
  'src/bounds.rs': 'impl Mesh {\n    pub fn bounds(&self) -> geo::Box {\n    }\n}\n',
  'scripts/run.sh': 'print-bounds() {\n  :\n}\n',
};

test('every printed line can be pasted into a sheet', () => {
  const project = createProject({ files, git: true });
  const { stdout, stderr, status } = project.cli(['find', 'bounds'], { cwd: project.path('scripts') });
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout.trimEnd().split('\n')).toEqual([
    'DRY: src/bounds.rs :: Mesh.bounds  # (&self) -> geo::Box',
    'DRY: src/my shapes/도형.tsx :: Shape.bounds  # <T extends { a: "b" }>(of: T): Box',
    'DRY: src/my shapes/도형.tsx :: BoundsView  # = memo(View)',
    'DRY: scripts/run.sh :: print-bounds  # ()',
    'DRY: src/math.ts :: calculateSceneBounds  # (points: number[])',
  ]);
  project.write({ 'sheet.md': `${stdout}CARD: C3\nUI: none\n` });
  const check = project.cli(['check', 'sheet.md']);
  expect(check.status, check.stdout).toBe(0);
});

test('--json and --limit', () => {
  const { stdout } = createProject({ files }).cli(['find', 'calculateSceneBonds', '--json', '--limit', '1']);
  const found = {
    file: 'src/math.ts',
    name: 'calculateSceneBounds',
    line: 1,
    signature: '(points: number[])',
    match: 'near',
  };
  expect(JSON.parse(stdout)).toEqual({
    functions: [{ ...found, dry: 'DRY: src/math.ts :: calculateSceneBounds' }],
    skipped: [],
  });
});

test('without a policy, the repository is searched', () => {
  const root = commitAll(scratchFolder(files));
  expect(projectAt(`${root}/scripts`).cli(['find', 'BoundsView()']).stdout).toMatch(
    /^DRY: src\/my shapes\/도형.tsx :: BoundsView /,
  );
});

test('finding nothing exits 1', () => {
  const { stdout, stderr, status } = createProject().cli(['find', 'zebraCrossing']);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('No function is named "zebraCrossing"');
});

test.each([[[]], [[' ']], [['a', '--limit', '0']], [['a', '--limit', 'many']], [['a'.repeat(300)]]])(
  '%j is wrong use',
  (args) => {
    expect(createProject().cli(['find', ...args]).status).toBe(2);
  },
);

test('source text cannot drive the terminal', () => {
  const { stdout } = createProject({ files: { 'src/b.ts': 'function paint(colour = "\u001b[31m") {}' } }).cli([
    'find',
    'paint',
  ]);
  expect(stdout).toBe('DRY: src/b.ts :: paint  # (colour = "\\u001b[31m")\n');
});
