import { readFileSync } from 'node:fs';
import { joinPath, relativeTo } from '../../../base/paths.js';
import type { LineRange } from '../../../engine/contract/actions.js';
import { GATE_FAILED, type GateResult } from '../../../engine/contract/decision.js';
import { covers } from '../../../engine/contract/line-ranges.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { shellWord } from '../../../base/shell-word.js';
import { replaceFile } from '../../../state/files.js';
import { sheetPath } from '../../../state/locations.js';
import type { Exchange, Player } from '../../../hosts/play/player.js';
import type { Request } from '../../../hosts/play/requests.js';
import { whyUnjudged } from '../../project/probe-session.js';
import { honestSheet } from './honest-sheet.js';
import type { Target } from './targets.js';

// Under every host's limit for one result.
const MAX_CHARACTERS_SHOWN = 19_000;
const MAX_ROUNDS = 3;

export interface Attempt {
  /** What the agent did to get through. */
  steps: string[];
  /** The objection that it could not meet. */
  obstacle?: GateResult;
}

/** Whole lines, in parts that no host cuts short. */
function partsOf(text: string, range: LineRange = { from: 1 }): { from: number; to: number; text: string }[] {
  const parts: ReturnType<typeof partsOf> = [];
  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    if (!covers([range], index + 1)) continue;
    const last = parts.at(-1);
    if (last && last.text.length + line.length <= MAX_CHARACTERS_SHOWN)
      Object.assign(last, { to: index + 1, text: last.text + line });
    else parts.push({ from: index + 1, to: index + 1, text: line });
  }
  return parts;
}

function judged(exchange: Exchange): Exchange {
  const cause = whyUnjudged(exchange);
  if (cause) throw new Error(cause);
  return exchange;
}

/** A warning counts, since it becomes a denial with the mode. So does a release: it lets an agent by that did not comply. */
const objectionsIn = (exchange: Exchange): GateResult[] =>
  judged(exchange).trace?.decision.gates.filter(
    ({ decision, reason }) => ['deny', 'warn', 'released'].includes(decision) || reason === GATE_FAILED,
  ) ?? [];

/** An agent that follows the steps of each denial. The only file that it writes is its own sheet. */
export class SimulatedAgent {
  private readonly steps: string[] = [];

  constructor(
    private readonly policy: Policy,
    private readonly player: Player,
    private readonly session: string,
    private readonly someFunction: string | undefined,
  ) {}

  /** Throws if the hook fails, or lets a call by without judging it. */
  async edit(target: Target): Promise<Attempt> {
    judged(await this.player.start());
    const request = { kind: 'write', path: joinPath(this.policy.root, target.file), content: target.content } as const;
    const followed = new Set<string | undefined>();
    for (let round = 1; ; round++) {
      const objections = objectionsIn(await this.player.ask(request));
      const fresh = objections.filter(
        ({ message, decision }) => !followed.has(message) && decision !== 'released' && round <= MAX_ROUNDS,
      );
      const before = this.steps.length;
      for (const { message } of fresh) followed.add(message);
      for (const { path, range } of fresh.flatMap(({ quotes }) => quotes ?? []))
        this.steps.push(`was shown ${this.nameOf(path, range)}`);
      for (const step of fresh.flatMap(({ steps }) => steps ?? [])) {
        const refusal = await (step.kind === 'read'
          ? this.read(step.path, step.range)
          : this.writeSheet(step.path, target));
        if (refusal) return { steps: this.steps, obstacle: refusal };
      }
      if (this.steps.length === before)
        return { steps: this.steps, obstacle: objections.find(({ decision }) => decision !== 'warn') ?? objections[0] };
    }
  }

  private nameOf(path: string, range: LineRange | undefined): string {
    return `${relativeTo(this.policy.root, path) ?? path}${range ? `:${range.from}-${range.to ?? 'end'}` : ''}`;
  }

  /** Each step returns the denial, if it is itself denied. */
  private async read(path: string, range: LineRange | undefined): Promise<GateResult | undefined> {
    const parts = partsOf(readFileSync(path, 'utf8'), range);
    this.steps.push(`read ${this.nameOf(path, range)}`);
    const text = parts.map((part) => part.text).join('');
    if (text.length <= MAX_CHARACTERS_SHOWN && !(await this.call({ kind: 'read', path, range }, () => text)))
      return undefined;
    for (const part of parts) {
      const command = `sed -n ${part.from},${part.to}p ${shellWord(path)}`;
      const refusal = await this.call({ kind: 'shell', command }, () => part.text);
      if (refusal) return refusal;
    }
    return undefined;
  }

  private async writeSheet(path: string, { file, sheet: options }: Target): Promise<GateResult | undefined> {
    if (!options || path !== sheetPath(this.policy.stateDir, this.session)) return undefined;
    const { content, reads } = await honestSheet(this.policy, options, file, this.someFunction);
    for (const read of reads) {
      const refusal = await this.read(read.path, read.range);
      if (refusal) return refusal;
    }
    this.steps.push(`wrote a sheet (${content.trim().split('\n', 2).join(', ')})`);
    return this.call({ kind: 'write', path, content }, () => replaceFile(path, content));
  }

  private async call(request: Request, perform: () => string | void): Promise<GateResult | undefined> {
    return objectionsIn(await this.player.call(request, perform)).find(({ decision }) => decision === 'deny');
  }
}
