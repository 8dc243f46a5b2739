import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { claude } from '../../../hosts/claude.js';
import { Player, type Exchange } from '../../../hosts/play/player.js';
import { throughHook } from '../../../hosts/play/through-hook.js';
import { hookLine } from '../../../hosts/settings/hook-line.js';
import { replaceFile } from '../../../state/files.js';
import { paint, plainLines, print } from '../../output/terminal.js';
import { packageFile } from '../../project/project.js';

/** A copy of the example monorepo, with this package installed in it. */
export class Scene {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-demo-')));
  // The viewer's own switch and personal policy would change the story, and a background process would outlive the folder.
  private readonly env = {
    HOOKS_OFF: '',
    PREFLIGHT_BACKGROUND_INDEX: '0',
    XDG_CONFIG_HOME: join(this.root, '.no-personal-policy'),
  };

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
    return new Player(throughHook(claude, { command: hookLine('claude') }, this.env), { root: this.root, session });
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

export const heading = (text: string): void => print(`\n${paint('bold', text)}`);

/** Prints what the hook really answered, and stops the demo if that isn't what the story needs. Returns what the agent was told. */
export async function tell(
  action: string,
  exchange: Promise<Exchange>,
  expected: 'passes' | 'denied',
  showText: boolean = true,
): Promise<string> {
  const { denial, advice, notice } = await exchange;
  const outcome = denial ? 'denied' : 'passes';
  print(`${paint('cyan', 'agent')}   ${action}  ${paint(denial ? 'red' : 'green', outcome)}`);
  const text = denial ?? advice;
  if (text && showText) print(plainLines(text, '        | '));
  if (notice) print(paint('yellow', plainLines(notice, '        to the person: ')));
  if (outcome !== expected) throw new Error(`The demo went wrong: this call should be "${expected}".`);
  return text ?? '';
}
