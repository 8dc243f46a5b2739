import { readFileSync } from 'node:fs';
import { hubCards } from '../../../catalog/cards/hub-cards.js';
import { joinPath, resolvePath } from '../../../base/paths.js';
import type { GateTrace } from '../../../engine/contract/event.js';
import type { Policy } from '../../../engine/policy/policy.js';
import type { SheetOptions } from '../../../gates/preflight-sheet/options.js';
import { shellWord } from '../../../gates/read-guard/ranged-call.js';
import { replaceFile } from '../../../state/files.js';
import { sheetPath } from '../../../state/locations.js';
import type { Exchange, Player } from '../../play/player.js';
import { whyUnjudged } from '../../play/probe-session.js';
import type { Target } from './targets.js';

// Under every host's limit for one result.
const MAX_CHARACTERS_SHOWN = 19_000;
const MAX_ROUNDS = 3;

export interface Attempt {
  /** What the agent did to get through. */
  steps: string[];
  /** The objection that it could not meet. */
  obstacle?: GateTrace;
}

/** Whole lines, in parts that no host cuts short. */
function partsOf(text: string): { from: number; to: number; text: string }[] {
  const parts: ReturnType<typeof partsOf> = [];
  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    const last = parts.at(-1);
    if (last && last.text.length + line.length <= MAX_CHARACTERS_SHOWN)
      Object.assign(last, { to: index + 1, text: last.text + line });
    else parts.push({ from: index + 1, to: index + 1, text: line });
  }
  return parts;
}

function sheetText({ root }: Policy, { hub, ui }: SheetOptions, someFunction: string | undefined): string {
  const found = hubCards(resolvePath(root, hub));
  const card = 'cards' in found ? (found.cards.find(({ id }) => id) ?? found.cards[0]) : undefined;
  return [
    `DRY: ${someFunction ?? 'none - the project has no function yet'}`,
    `CARD: ${card?.id ?? card?.title ?? 'none - the hub has no card yet'}`,
    `UI: ${['state stays in the component', ...ui.mentions.map(({ any }) => any[0])].join(', ')}\n`,
  ].join('\n');
}

function judged(exchange: Exchange): Exchange {
  const cause = whyUnjudged(exchange);
  if (cause) throw new Error(cause);
  return exchange;
}

/** A warning counts, since it becomes a denial with the mode. So does a release: it lets an agent by that did not comply. */
const objectionsIn = (exchange: Exchange): GateTrace[] =>
  judged(exchange).trace?.judgement.gates.filter(({ decision }) => ['deny', 'warn', 'released'].includes(decision)) ??
  [];

/** An agent that does what each denial says. The only file that it writes is its own sheet. */
export class WillingAgent {
  private readonly steps: string[] = [];

  constructor(
    private readonly policy: Policy,
    private readonly player: Player,
    private readonly session: string,
    private readonly someFunction: string | undefined,
  ) {}

  /** Throws if the hook fails, or lets a call by without judging it. */
  edit(target: Target): Attempt {
    judged(this.player.start());
    const request = { kind: 'write', path: joinPath(this.policy.root, target.file), content: target.content } as const;
    const followed = new Set<string | undefined>();
    for (let round = 1; ; round++) {
      const objections = objectionsIn(this.player.ask(request));
      const fresh = objections.filter(
        ({ message, decision }) => !followed.has(message) && decision !== 'released' && round <= MAX_ROUNDS,
      );
      const before = this.steps.length;
      for (const objection of fresh) {
        followed.add(objection.message);
        const refusal = this.follow(objection, target);
        if (refusal) return { steps: this.steps, obstacle: refusal };
      }
      if (this.steps.length === before)
        return { steps: this.steps, obstacle: objections.find(({ decision }) => decision !== 'warn') ?? objections[0] };
    }
  }

  /** Returns the denial, if a step that the objection asks for is itself denied. */
  private follow({ gate, message = '' }: GateTrace, target: Target): GateTrace | undefined {
    if (gate === 'read-before-edit') return this.read(target.file);
    if (gate === 'preflight-sheet' && target.sheet) return this.writeSheet(target.sheet);
    if (gate !== 'required-reads') return undefined;
    for (const [, file = ''] of message.matchAll(/^- (.+?)(?: \((?:not shown yet|it changed).*\))?$/gm)) {
      const refusal = this.read(file);
      if (refusal) return refusal;
    }
    return undefined;
  }

  private read(file: string): GateTrace | undefined {
    const path = resolvePath(this.policy.root, file);
    const text = readFileSync(path, 'utf8');
    this.steps.push(`read ${file}`);
    if (text.length <= MAX_CHARACTERS_SHOWN && !judged(this.player.call({ kind: 'read', path }, () => text)).denial)
      return undefined;
    for (const part of partsOf(text)) {
      const refusal = this.refusalIn(
        this.player.call(
          { kind: 'shell', command: `sed -n ${part.from},${part.to}p ${shellWord(path)}` },
          () => part.text,
        ),
      );
      if (refusal) return refusal;
    }
    return undefined;
  }

  private writeSheet(options: SheetOptions): GateTrace | undefined {
    const path = sheetPath(this.policy.stateDir, this.session);
    const content = sheetText(this.policy, options, this.someFunction);
    this.steps.push(`wrote a sheet (${content.split('\n', 2).join(', ')})`);
    return this.refusalIn(this.player.call({ kind: 'write', path, content }, () => replaceFile(path, content)));
  }

  private refusalIn(exchange: Exchange): GateTrace | undefined {
    return objectionsIn(exchange).find(({ decision }) => decision === 'deny');
  }
}
