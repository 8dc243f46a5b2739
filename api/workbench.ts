import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { portablePath, realPath, relativeTo, resolvePath } from '../base/paths.js';
import type { GateResult } from '../engine/contract/decision.js';
import type { Gate } from '../engine/contract/gate.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { compilePolicy } from '../engine/policy/load-policy.js';
import { projectSource } from '../engine/policy/source.js';
import { builtIns } from '../hosts/built-ins.js';
import { inProcess } from '../hosts/play/in-process.js';
import { Player } from '../hosts/play/player.js';
import type { Request } from '../hosts/play/requests.js';
import { replaceFile } from '../state/files.js';
import { Journal } from '../state/journal.js';
import type { CaseFiles, Step } from './test-case.js';

function requestOf({ run, read, write, delete: removed, tool }: Step): Request {
  if (run !== undefined) return { kind: 'shell', command: run };
  if (removed !== undefined) return { kind: 'delete', path: removed };
  if (read !== undefined) return { kind: 'read', ...(typeof read === 'string' ? { path: read } : read) };
  if (write !== undefined)
    return { kind: 'write', ...(typeof write === 'string' ? { path: write, content: '\n' } : write) };
  if (tool === undefined) throw new Error('A case needs one of read, write, delete, run and tool.');
  return { kind: 'tool', name: tool };
}

/** A temporary project with one gate on, and an agent whose id is `test`. */
export class Workbench {
  private readonly root = realPath(portablePath(mkdtempSync(`${tmpdir()}/preflight-gate-test-`)));
  private player: Player | undefined;

  async open(gate: Gate, options: object, config: Record<string, unknown>, files: CaseFiles): Promise<void> {
    const gates = { 'self-protect': { mode: 'off' }, ...(config.gates as object | undefined), [gate.id]: options };
    const text = JSON.stringify({ ...config, gates }, null, 2);
    const source = projectSource(this.root);
    for (const [path, content] of Object.entries({ [source.configFile]: text, ...files }))
      this.writeInside(resolvePath(this.root, path), content);
    const withGate = { ...builtIns.gates, [gate.id]: async () => ({ default: gate }) };
    const policy = await compilePolicy(source, text, { builtIns: { ...builtIns, gates: withGate } });
    if (policy.warnings.length > 0) throw new Error(policy.warnings.join('\n'));
    const journal = new Journal();
    journal.add('greeted', true);
    this.player = new Player(inProcess(policy, journal), { root: this.root, session: 'test' });
  }

  close(): void {
    rmSync(this.root, { recursive: true, force: true });
  }

  /** A case may name any path, but only those in the project are ever touched. */
  private writeInside(path: string, content: string | Uint8Array | undefined): void {
    if (!relativeTo(this.root, realPath(path))) return;
    if (content === undefined) rmSync(path, { recursive: true, force: true });
    else replaceFile(path, content);
  }

  async ask(step: Step): Promise<GateResult[]> {
    return (await this.player?.ask(requestOf(step)))?.trace?.decision.gates ?? [];
  }

  /** A whole call. If it passes, those of its writes whose result is known are made. */
  async perform(step: Step): Promise<void> {
    await this.player?.call(requestOf(step), ({ trace }) => {
      for (const write of trace?.actions.filter((action) => action.kind === 'write') ?? []) {
        const text = resultingText(write);
        if (text !== undefined || write.change === 'delete') this.writeInside(write.path, text);
      }
    });
  }
}
