import { expect, test } from 'vitest';
import { parseCards } from '../../../catalog/cards/hub-cards.js';
import { bareProject, createProject } from '../../support/project.js';

const HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';
const MONOREPO = {
  'package.json': { workspaces: ['packages/*', 'apps/*'] },
  'packages/core/package.json': { name: '@acme/core', description: 'Geometry and\n## schemas <b>' },
  'packages/core/src/index.ts': "export * from './shapes';\nexport { default as useScene } from './store';\n",
  'packages/core/src/shapes.ts':
    '/** The area. In metres. */\nexport function area(r: number) {\n  return r * r;\n}\nexport class Wall {}\nexport type Id = string;\n',
  'packages/core/src/store.ts': 'const useScene = create({});\nexport default useScene;\n',
  'packages/core/src/old/shapes.ts': 'export class Wall {}\n',
  'apps/web/package.json': { name: 'web', dependencies: { '@acme/core': '*' } },
  'apps/web/README.md':
    '<p align="center"><img src="x.png"></p>\n\n# Web\n\n[![CI](b.svg)](ci)\n\nThe shop that **customers** see. More.\n',
  'apps/web/a.ts': "import { area, Id, useScene } from '@acme/core';\nimport { cn } from './cn';\n",
  'apps/web/b.ts': "import { area, Id, Wall } from '@acme/core';\n",
  'apps/web/cn.ts': 'export const cn = (text: string) => text;\n',
};
const withHub = (hub, files = {}, config = undefined) =>
  createProject({ files: { ...MONOREPO, [HUB]: hub, ...files }, config });
const hubJson = (project, ...args) => JSON.parse(project.cli(['hub', '--json', ...args]).stdout);

test('init gives each of many workspaces a card with its description, paths and most used exports', () => {
  const many = Array.from({ length: 35 }, (_, i) => [`packages/p${i}/package.json`, {}]);
  const project = bareProject({ ...MONOREPO, ...Object.fromEntries(many), 'apps/[id], (x)/package.json': {} });
  expect(project.cli(['init']).stdout).toContain('cards for 38 workspaces');
  expect(project.read(HUB)).toContain(`## C3. apps/web

The shop that customers see.
Package web. See [README.md](apps/web/README.md).
Paths: apps/web/**
Reuse: apps/web/cn.ts :: cn

## C4. packages/core

Geometry and ## schemas \\<b>.
Package @acme/core, used by apps/web.
Paths: packages/core/**
Reuse: packages/core/src/shapes.ts :: area - The area.
Reuse: packages/core/src/shapes.ts :: Wall
Reuse: packages/core/src/store.ts :: useScene
`);
  expect(project.cli(['hub'])).toMatchObject({ status: 0, stdout: expect.stringContaining('0 findings') });
});

test('it finds each kind of fault with its line and fix, and doctor only warns of them', () => {
  const project = withHub(
    [
      '## C1. Core',
      'Paths: packages/core/**, packages/cor/src/**, !packages/none/**',
      'Reuse: packages/core/src/gone.ts :: area',
      'Reuse: packages/core/src/shapes.ts :: useScene',
      'Reuse: the usual',
      'See [a](apps/web/README.md#top), [b](https://example.com/x), `[c](code.md)`',
      'and [d](docs/cn.ts).',
      '## c1. Again',
    ].join('\r\n'),
  );
  const { ok, findings } = hubJson(project);
  expect([ok, ...findings.map(({ line, code, fix }) => `${line} ${code} ${fix}`)]).toEqual([
    false,
    '2 dead-paths Did you mean packages/core/src/**?',
    '3 dead-reuse Write Reuse: packages/core/src/shapes.ts :: area',
    '4 dead-reuse Write Reuse: packages/core/src/store.ts :: useScene',
    '5 dead-reuse Write Reuse: <file> :: <name>',
    '7 dead-link Did you mean apps/web/cn.ts?',
    '8 repeated-id Give this card an id of its own.',
    expect.stringMatching(/^1 no-card .*hub --write/),
  ]);
  const doctor = project.cli(['doctor']);
  expect([project.cli(['hub']).status, doctor.status]).toEqual([1, 0]);
  expect(doctor.stdout).toMatch(/warn .*line 3.*hub-dead-reuse[^]*hub-no-card/);
});

test('--write keeps every byte, goes on with the numbering, and changes nothing the second time', () => {
  const theirs = '\ufeff# Ours\r\n\r\n### UI-07. Web\r\nText.  \r\n### UI-02. Tests\r\nPaths: **/b.ts';
  const project = withHub(theirs);
  expect(hubJson(project, '--write')).toMatchObject({ ok: true, added: [{ id: 'UI-08', workspace: 'packages/core' }] });
  const written = project.read(HUB);
  expect(written.startsWith(`${theirs}\r\n\r\n### UI-08. packages/core\r\n`)).toBe(true);
  expect(written).not.toMatch(/[^\r]\n/);
  expect([hubJson(project, '--write').added, project.read(HUB)]).toEqual([[], written]);
});

test.each([
  ['## C1. A\n```\nopen', 'ends inside a code fence'],
  [Buffer.from('\ufeff## C1', 'utf16le'), 'not UTF-8'],
])('--write leaves a hub alone that it cannot add to', (hub, cause) => {
  const project = withHub(hub);
  const before = project.read(HUB);
  expect(project.cli(['hub', '--write'])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(project.read(HUB)).toBe(before);
});

test('each card goes into the hub that governs its workspace, and links start at that hub', () => {
  const overrides = [{ paths: ['apps/**'], gates: { 'preflight-sheet': { hub: 'docs/apps.md' } } }];
  const project = withHub('# Hub\n## Geometry\n', {}, { gates: { 'preflight-sheet': {} }, overrides });
  expect(hubJson(project).findings.map(({ code }) => code)).toEqual(['no-card', 'hub-unreadable']);
  expect(hubJson(project, '--write').ok).toBe(true);
  expect(parseCards(project.read(HUB)).at(-1).title).toBe('packages/core');
  expect(project.read('docs/apps.md')).toMatch(/## C2\. apps\/web[^]*\(\.\.\/apps\/web\/README\.md\)/);
});

test("init leaves a team's own hub alone, and a hub of plain headings gets no warning from doctor", () => {
  const project = withHub('## C1. General\n## C2. packages/core\n');
  expect(project.cli(['init']).stdout).toContain('no card for apps/web.');
  expect(project.read(HUB)).toBe('## C1. General\n## C2. packages/core\n');
  expect(project.cli(['doctor']).stdout).toMatch(/note .*no card for apps\/web/);
});
