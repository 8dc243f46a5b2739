import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { claude } from '../../hosts/claude.js';
import { throughHook } from '../../hosts/play/through-hook.js';
import { replaceFile } from '../../state/files.js';
import { defineCommand } from '../command.js';
import { Player, type Exchange } from '../../hosts/play/player.js';
import { packageFile } from '../project/project.js';
import { paint, plainLines, print } from '../output/terminal.js';

const TARGET = 'packages/editor/src/camera.ts';
const SHEET = '.preflight/state/preflight_demo.md';
const MAX_DENY = 6;

const sheetNaming = (name: string): string => `DRY: packages/scene/src/bounds.ts :: ${name}\nCARD: C3\nUI: none\n`;

/** A copy of the example monorepo, with this package installed in it. */
class Scene {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-demo-')));
  // The viewer's own switch and personal policy would change the story.
  private readonly env = { HOOKS_OFF: '', XDG_CONFIG_HOME: join(this.root, '.no-personal-policy') };

  install(): void {
    cpSync(packageFile('example'), this.root, { recursive: true });
    mkdirSync(join(this.root, 'node_modules'));
    symlinkSync(packageFile('.'), join(this.root, 'node_modules/preflight-gate'), 'junction');
  }

  preflight(...args: string[]): string {
    print(`${paint('cyan', 'person')}  preflight ${args.join(' ')}`);
    return execFileSync(process.execPath, [packageFile('dist/preflight.cjs'), ...args], {
      cwd: this.root,
      encoding: 'utf8',
      env: { ...process.env, ...this.env },
    });
  }

  agent(session: string): Player {
    return new Player(throughHook(claude, claude.projectCommand, this.env), { root: this.root, session });
  }

  read(agent: Player, file: string): Promise<Exchange> {
    const path = join(this.root, file);
    return agent.call({ kind: 'read', path }, () => readFileSync(path, 'utf8'));
  }

  write(agent: Player, file: string, content: string): Promise<Exchange> {
    const path = join(this.root, file);
    return agent.call({ kind: 'write', path, content }, () => replaceFile(path, content));
  }
}

const heading = (text: string): void => print(`\n${paint('bold', text)}`);

/** Prints what the hook really answered, and stops the demo if that isn't what the story needs. */
async function tell(
  action: string,
  exchange: Promise<Exchange>,
  expected: 'passes' | 'denied',
  showText: boolean = true,
): Promise<void> {
  const { denial, advice, notice } = await exchange;
  const outcome = denial ? 'denied' : 'passes';
  print(`${paint('cyan', 'agent')}   ${action}  ${paint(denial ? 'red' : 'green', outcome)}`);
  const text = denial ?? advice;
  if (text && showText) print(plainLines(text, '        | '));
  if (notice) print(paint('yellow', plainLines(notice, '        to the person: ')));
  if (outcome !== expected) throw new Error(`The demo went wrong: this call should be "${expected}".`);
}

async function playStory(scene: Scene): Promise<void> {
  const edited = readFileSync(join(scene.root, TARGET), 'utf8').replace('1.2', '1.5');
  const edit = (agent: Player): Promise<Exchange> => scene.write(agent, TARGET, edited);
  const agent = scene.agent('demo');

  heading('1. The team sets the gate up');
  print(plainLines(scene.preflight('init', '--host', 'claude').split('\n\n')[0] ?? '', '        '));

  heading('2. An agent starts, ignores what it is told, and edits');
  await tell('starts a session', agent.start(), 'passes', false);
  await tell(`edits ${TARGET}`, edit(agent), 'denied');

  heading('3. It reads');
  for (const file of ['AGENTS.md', '.cursor/rules/reuse.mdc', TARGET])
    await tell(`reads ${file}`, scene.read(agent, file), 'passes');

  heading('4. It writes a sheet that names a function from memory');
  await tell(
    'writes DRY: ... :: calculateSceneBound',
    scene.write(agent, SHEET, sheetNaming('calculateSceneBound')),
    'passes',
  );
  await tell(`edits ${TARGET}`, edit(agent), 'denied', false);

  heading('5. It writes a true sheet');
  await tell(
    'writes DRY: ... :: calculateSceneBounds',
    scene.write(agent, SHEET, sheetNaming('calculateSceneBounds')),
    'passes',
  );
  await tell(`edits ${TARGET}`, edit(agent), 'passes');

  heading(`6. Another agent never complies. MAX_DENY (${MAX_DENY}) keeps it from being stuck`);
  const stuck = scene.agent('stuck');
  for (let attempt = 1; attempt <= MAX_DENY + 1; attempt++)
    await tell(`attempt ${attempt}`, edit(stuck), attempt > MAX_DENY ? 'passes' : 'denied', false);

  heading('7. In an emergency, HOOKS_OFF stops every gate at once');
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
      await playStory(scene);
    } finally {
      rmSync(scene.root, { recursive: true, force: true });
    }
    print('\nEvery answer above came from the real hook. To set it up in your repository: npx preflight init');
    return 0 as const;
  },
});
