import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { differs, versionOnDisk } from '../base/changes/version.js';
import { portablePath, realPath, relativeTo, resolvePath } from '../base/paths.js';
import { changeWrites } from '../engine/changes/change-writes.js';
import { findingList } from '../engine/changes/finding-list.js';
import { judgeChange, sessionlessRun } from '../engine/changes/judge-change.js';
import type { GateResult } from '../engine/contract/decision.js';
import type { Gate } from '../engine/contract/gate.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { compilePolicy } from '../engine/policy/load-policy.js';
import type { Policy } from '../engine/policy/policy.js';
import { projectSource } from '../engine/policy/source.js';
import { builtIns } from '../hosts/built-ins.js';
import { inProcess } from '../hosts/play/in-process.js';
import { Player } from '../hosts/play/player.js';
import type { Request } from '../hosts/play/requests.js';
import { replaceFile } from '../state/files.js';
import { Journal } from '../state/journal.js';
import type { CaseChange, CaseFiles, Step } from './test-case.js';

const LIMIT_MS = 60_000;

function requestOf({ run, read, write, delete: removed, tool }: Step): Request {
  if (run !== undefined) return { kind: 'shell', command: run };
  if (removed !== undefined) return { kind: 'delete', path: removed };
  if (read !== undefined) return { kind: 'read', ...(typeof read === 'string' ? { path: read } : read) };
  if (write !== undefined)
    return { kind: 'write', ...(typeof write === 'string' ? { path: write, content: '\n' } : write) };
  if (tool === undefined) throw new Error('A case needs one of read, write, delete, run, tool and change.');
  return { kind: 'tool', name: tool };
}

/** A temporary project with one gate on, and an agent whose id is `test`. */
export class Workbench {
  private readonly root = realPath(portablePath(mkdtempSync(`${tmpdir()}/preflight-gate-test-`)));
  private readonly journal = new Journal();
  private player: Player | undefined;
  private policy: Policy | undefined;

  async open(gate: Gate, options: object, config: Record<string, unknown>, files: CaseFiles): Promise<void> {
    const gates = { 'self-protect': { mode: 'off' }, ...(config.gates as object | undefined), [gate.id]: options };
    const text = JSON.stringify({ ...config, gates }, null, 2);
    const source = projectSource(this.root);
    for (const [path, content] of Object.entries({ [source.configFile]: text, ...files }))
      this.writeInside(resolvePath(this.root, path), content);
    const withGate = { ...builtIns.gates, [gate.id]: async () => ({ default: gate }) };
    const policy = await compilePolicy(source, text, { builtIns: { ...builtIns, gates: withGate } });
    if (policy.warnings.length > 0) throw new Error(policy.warnings.join('\n'));
    this.policy = policy;
    this.journal.add('greeted', true);
    this.player = new Player(inProcess(policy, this.journal), { root: this.root, session: 'test' });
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

  /** Makes the change, and asks the gates about it. Each message is the list of its gate's findings. */
  async judge(change: CaseChange): Promise<GateResult[]> {
    const policy = this.policy as Policy;
    if (policy.changeJudges.length === 0)
      throw new Error('A "change" case needs a gate with finish() or the trait judgesChanges.');
    const changes = Object.entries(change).map(([file, content]) => {
      const path = resolvePath(this.root, file);
      const before = versionOnDisk(path);
      this.writeInside(path, content ?? undefined);
      return { path, before, after: versionOnDisk(path) };
    });
    const run = sessionlessRun(policy, { session: 'test', journal: this.journal, limitMs: LIMIT_MS });
    const results = await judgeChange(run, changeWrites(policy, changes.filter(differs)), policy.changeJudges);
    return results.map((result) => ({
      ...result,
      decision: result.decision === 'deny' && result.mode === 'warn' ? 'warn' : result.decision,
      message: findingList(result.findings ?? [], run.project) || result.notices[0]?.text,
    }));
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
