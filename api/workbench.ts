import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { portablePath, realPath, relativeTo, resolvePath } from '../base/paths.js';
import type { GateEvent, Judgement } from '../engine/contract/event.js';
import type { Gate } from '../engine/contract/gate.js';
import type { Stores } from '../engine/run/policy-run.js';
import { policyFromText, projectSource } from '../engine/policy/load-policy.js';
import { resolveAction } from '../engine/run/place-actions.js';
import type { Policy } from '../engine/policy/policy.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { judge } from '../engine/run/runner.js';
import { gateEventOf } from '../hosts/gate-event.js';
import { replaceFile } from '../state/files.js';
import { Journal } from '../state/journal.js';
import type { CaseFiles, Step } from './test-case.js';

function toolCall(step: Step): { tool: string; input: object } {
  if (step.run !== undefined) return { tool: 'Bash', input: { command: step.run } };
  if (step.delete !== undefined) return { tool: 'Delete', input: { path: step.delete } };
  if (step.read !== undefined) {
    const { path, range } = typeof step.read === 'string' ? { path: step.read, range: undefined } : step.read;
    return { tool: 'Read', input: { path, start_line: range?.from, end_line: range?.to } };
  }
  if (step.write !== undefined) {
    const { path, content, edits } =
      typeof step.write === 'string' ? { path: step.write, content: '\n', edits: undefined } : step.write;
    return {
      tool: 'Write',
      input: {
        path,
        content,
        edits: edits?.map((edit) => ({ old_string: edit.search, new_string: edit.replacement, replace_all: edit.all })),
      },
    };
  }
  if (step.tool === undefined) throw new Error('A case needs one of read, write, delete, run and tool.');
  return { tool: step.tool, input: {} };
}

/** A temporary project with one gate on, and an agent whose id is `test`. */
export class Workbench {
  private readonly root = realPath(portablePath(mkdtempSync(`${tmpdir()}/preflight-gate-test-`)));
  private readonly stores: Stores;
  private policy: Policy | undefined;
  private calls = 0;

  constructor(
    private readonly gate: Gate,
    private readonly options: object,
    private readonly config: Record<string, unknown>,
  ) {
    const journal = new Journal();
    journal.add('greeted', true);
    this.stores = { journal: () => journal, log: () => undefined, gates: [gate], dryRun: true };
  }

  async open(files: CaseFiles): Promise<void> {
    const gates = {
      'self-protect': { mode: 'off' },
      ...(this.config.gates as object | undefined),
      [this.gate.id]: this.options,
    };
    const text = JSON.stringify({ ...this.config, gates }, null, 2);
    const source = projectSource(this.root);
    for (const [path, content] of Object.entries({ [source.configFile]: text, ...files }))
      this.writeInside(resolvePath(this.root, path), content);
    this.policy = await policyFromText(source, text, { runPlugins: true, extraGates: [this.gate] });
    if (this.policy.warnings.length > 0) throw new Error(this.policy.warnings.join('\n'));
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

  private judge(event: GateEvent): Promise<Judgement> {
    return judge(
      event,
      [{ policy: this.policy as Policy, actions: event.actions.flatMap(resolveAction) }],
      this.stores,
    );
  }

  private eventBefore(step: Step): Promise<GateEvent> {
    const call = { phase: 'before', session: 'test', callId: String(++this.calls), ...toolCall(step) } as const;
    return gateEventOf(call, {
      adapter: { name: 'claude' },
      registration: 'test',
      source: 'agent',
      time: Date.now(),
      cwd: this.root,
      tools: this.policy?.tools ?? {},
    });
  }

  async ask(step: Step): Promise<Judgement> {
    return this.judge(await this.eventBefore(step));
  }

  /** A whole call. If it passes, those of its writes whose result is known are made. */
  async perform(step: Step): Promise<void> {
    const event = await this.eventBefore(step);
    if ((await this.judge(event)).denial) return;
    for (const action of event.actions) {
      const text = action.kind === 'write' ? resultingText(action) : undefined;
      if (action.kind === 'write' && (text !== undefined || action.change === 'delete'))
        this.writeInside(action.path, text);
    }
    await this.judge({ ...event, phase: 'after', result: { succeeded: true } });
  }
}
