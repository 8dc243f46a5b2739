// The package as users get it: a fresh clone, a tarball and a git URL. Needs the npm registry.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { commitAll, git, PACKAGE_ROOT, scratchFolder } from '../support/files.js';
import { projectAt, STANDARD_FILES } from '../support/project.js';

const TYPESCRIPT_7 = 'typescript@7.1.2';
const PNPM = 'pnpm@10';

// npm's variables from the outer `npm run` would point the inner npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|VITEST|NODE_ENV)/.test(name),
  ),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const userProject = () =>
  projectAt(
    scratchFolder(
      { ...STANDARD_FILES, 'package.json': { name: 'app', private: true, type: 'module' } },
      'my 프로젝트 ',
    ),
  );

let clone;
let tarball;

beforeAll(() => {
  clone = scratchFolder();
  const files = git(PACKAGE_ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .split('\0')
    .filter((file) => file && existsSync(join(PACKAGE_ROOT, file)));
  for (const file of files) cpSync(join(PACKAGE_ROOT, file), join(clone, file));
  commitAll(clone);
});

test('on a fresh clone, npm test and npm start install what they need', () => {
  expect(run(clone, 'npm', 'test', '--', 'test/hosts/tools')).toMatch(/Tests.*passed/);
  rmSync(join(clone, 'node_modules'), { recursive: true });
  expect(run(clone, 'npm', 'start')).toContain('Your sheet verifies.');
  tarball = join(clone, run(clone, 'npm', 'pack').trim().split('\n').at(-1));
  expect(git(clone, 'status', '--porcelain'), 'the build changed a committed file').toBe('');
});

test('installing the tarball warns of no install script', () => {
  const { status, stderr } = spawnSync('npm', ['install', '-D', tarball], {
    cwd: userProject().root,
    env,
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  expect(stderr).not.toMatch(/script/i);
});

test.each([
  ['npm, from the tarball', () => ['npm', 'install', '-D', TYPESCRIPT_7, tarball]],
  ['npm, from a git URL', () => ['npm', 'install', '-D', TYPESCRIPT_7, `git+${pathToFileURL(clone)}`]],
  [
    'pnpm, from the tarball',
    () => ['npx', '--yes', PNPM, 'add', '-D', '--store-dir', scratchFolder(), TYPESCRIPT_7, tarball],
  ],
])('installed by %s, beside TypeScript 7, the demo and the registered hooks work', (_, command) => {
  const project = userProject();
  run(project.root, ...command());
  const preflight = (...args) => run(project.root, project.path('node_modules/.bin/preflight'), ...args);
  expect(preflight('demo')).toContain('Your sheet verifies.');
  preflight('init');
  for (const agent of [agentOf(project, 'cursor'), agentOf(project, 'claude')]) {
    expect(agent.write('src/new.ts').denied).toBe(true);
    for (const file of ['PRODUCT_TOOLS_AGENT_HUB.md', 'src/math.ts']) agent.read(file);
    expect(agent.comply().context).toMatch(/^Your sheet verifies\./);
    expect(agent.write(`src/${agent.host}.ts`).denied).toBe(false);
  }
  expect(project.read('node_modules/preflight-gate/dist/THIRD-PARTY-NOTICES.txt')).toMatch(
    /^typescript 6[^]*^unbash /m,
  );
});

test("the docs' own gate type-checks, passes its tests and denies, in an outside project", () => {
  const doc = readFileSync(join(PACKAGE_ROOT, 'docs/custom-gates.md'), 'utf8');
  const project = userProject();
  project.write({
    ...Object.fromEntries([...doc.matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g)].map(([, file, code]) => [file, code])),
    'preflight.config.json': /```json\n([^]*?)```/.exec(doc)[1],
    'tsconfig.json': {
      compilerOptions: { strict: true, module: 'nodenext', types: ['node'], rootDir: 'tools/gates', outDir: 'out' },
      include: ['tools'],
    },
  });
  run(project.root, 'npm', 'install', '-D', TYPESCRIPT_7, '@types/node@20', tarball);
  run(project.root, 'npx', 'tsc');
  expect(readdirSync(project.path('out'))).toHaveLength(2);
  expect(run(project.root, 'node', '--test', '--test-reporter=tap', 'out/frozen-migrations.test.js')).toMatch(
    /# pass 4\n# fail 0/,
  );

  run(project.root, 'node_modules/.bin/preflight', 'init');
  expect(agentOf(project).run('rm db/migrations/003_a.sql').reason).toContain('numbered above 12');

  project.write({
    'tools/gates/frozen-migrations.ts': project
      .read('tools/gates/frozen-migrations.ts')
      .replace('<= options.releasedThrough', '<= options.relesedThrough'),
  });
  expect(() => run(project.root, 'npx', 'tsc'), 'the options are typed').toThrow();
});
