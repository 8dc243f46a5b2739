import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Exchange, Player } from '../../hosts/play/player.js';
import { defineCommand } from '../command.js';
import { paint, plainLines, print } from '../output/terminal.js';
import { heading, Scene, tell } from './demo/scene.js';

const RULES = ['AGENTS.md', '.cursor/rules/reuse.mdc'];
const HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';
const TARGET = 'packages/editor/src/camera.ts';
const SOURCES = [TARGET, 'packages/scene/src/bounds.ts'];
const LASSO = 'packages/editor/src/lasso.ts';
const MAX_DENY = 6;

const REWRITE = `
function isInsidePolygon(p: Point, vertices: Point[]): boolean {
  let crossings = 0;
  vertices.forEach((from, index) => {
    const to = vertices[(index + 1) % vertices.length];
    if (from.y > p.y === to.y > p.y) return;
    if (p.x < from.x + ((p.y - from.y) / (to.y - from.y)) * (to.x - from.x)) crossings++;
  });
  return crossings % 2 === 1;
}
export const lasso = (meshes: Point[], outline: Point[]) => meshes.filter((mesh) => isInsidePolygon(mesh, outline));
`;

const REUSE = `
import { pointInPolygon, type Point } from '../scene/src/polygon';
export const lasso = (meshes: Point[], outline: Point[]) => meshes.filter((mesh) => pointInPolygon(mesh, outline));
`;

const sheetOf = (session: string): string => `.preflight/state/preflight_${session}.md`;
const sheetNaming = (name: string): string => `DRY: packages/scene/src/bounds.ts :: ${name}\nCARD: C3\nUI: none\n`;

async function playReuse(scene: Scene): Promise<void> {
  const agent = scene.agent('lasso');
  for (const file of [...RULES, HUB, ...SOURCES]) await scene.read(agent, file);
  await scene.write(
    agent,
    sheetOf('lasso'),
    'DRY: packages/editor/src/camera.ts :: distanceToFrame\nCARD: C1\nUI: none\n',
  );

  heading('2. An agent that has read the rules writes a helper, and is shown the one that exists');
  print(paint('dim', plainLines(REWRITE.trim(), '        ')));
  const advice = await tell(`writes ${LASSO}`, scene.write(agent, LASSO, REWRITE), 'passes');
  if (!advice.includes(':: pointInPolygon'))
    throw new Error(
      'The demo went wrong: pointInPolygon should be shown. On a very busy machine the search runs out of time, so try again when it is quieter.',
    );

  heading('3. It uses that one');
  print(paint('dim', plainLines(REUSE.trim(), '        ')));
  await tell(`writes ${LASSO}`, scene.write(agent, LASSO, REUSE), 'passes');
}

async function playRules(scene: Scene): Promise<void> {
  const edited = readFileSync(join(scene.root, TARGET), 'utf8').replace('1.2', '1.5');
  const edit = (agent: Player): Promise<Exchange> => scene.write(agent, TARGET, edited);
  const agent = scene.agent('demo');

  heading('4. Another agent starts, ignores what it is told, and edits');
  await tell('starts a session', agent.start(), 'passes', false);
  await tell(`edits ${TARGET}`, edit(agent), 'denied');

  heading('5. It reads');
  for (const file of [...RULES, HUB, ...SOURCES]) await tell(`reads ${file}`, scene.read(agent, file), 'passes');

  heading('6. It writes a sheet that names a function from memory');
  await tell(
    'writes DRY: ... :: calculateSceneBound',
    scene.write(agent, sheetOf('demo'), sheetNaming('calculateSceneBound')),
    'passes',
  );
  await tell(`edits ${TARGET}`, edit(agent), 'denied', false);

  heading('7. It writes a true sheet');
  await tell(
    'writes DRY: ... :: calculateSceneBounds',
    scene.write(agent, sheetOf('demo'), sheetNaming('calculateSceneBounds')),
    'passes',
  );
  await tell(`edits ${TARGET}`, edit(agent), 'passes');

  heading(`8. A third agent never complies. MAX_DENY (${MAX_DENY}) keeps it from being stuck`);
  const stuck = scene.agent('stuck');
  for (let attempt = 1; attempt <= MAX_DENY + 1; attempt++)
    await tell(`attempt ${attempt}`, edit(stuck), attempt > MAX_DENY ? 'passes' : 'denied', false);

  heading('9. In an emergency, HOOKS_OFF stops every gate at once');
  const hurried = scene.agent('hurried');
  print(plainLines(scene.preflight('off', '--for', '30m', '--reason', 'hotfix').trim(), '        '));
  await tell(`edits ${TARGET}`, edit(hurried), 'passes');
  print(plainLines(scene.preflight('on').trim(), '        '));
  await tell(`edits ${TARGET}`, edit(hurried), 'denied', false);
}

export default defineCommand({
  summary: 'Play the whole story on an example monorepo, through the real hook.',
  flags: {},
  async run() {
    const scene = new Scene();
    try {
      scene.install();
      heading('1. The team sets the gate up');
      print(plainLines(scene.preflight('init', '--host', 'claude').split('\n\n')[0] ?? '', '        '));
      await playReuse(scene);
      await playRules(scene);
    } finally {
      rmSync(scene.root, { recursive: true, force: true });
    }
    print(
      '\nEvery answer above came from the real hook. To set it up in your repository: node_modules/.bin/preflight init',
    );
    return 0 as const;
  },
});
