import { errorText } from '../../base/text.js';
import type { GateTrace, Judgement } from '../contract/event.js';
import { factKey } from './policy-run.js';
import { joinParagraphs } from './paragraphs.js';
import type { Ruling } from './outcomes.js';
import { pass } from '../contract/verdict.js';

const MAX_LOCK_WAIT_MS = 3200;

/** A rewrite whose file can't be saved is dropped, and the call runs as it was. */
async function save(ruling: Ruling): Promise<Ruling> {
  const { hearing, verdict, gate } = ruling;
  if (!verdict.saves?.length || hearing.stores.dryRun || hearing.event.source === 'probe') return ruling;
  if (verdict.decision === 'rewrite' && ruling.effect !== 'rewrite') return ruling;
  try {
    await (await import('./saves.lazy.js')).performSaves(verdict.saves, Math.min(MAX_LOCK_WAIT_MS, hearing.timeLeft()));
    return ruling;
  } catch (error) {
    return {
      ...ruling,
      effect: 'warn',
      verdict: pass({ reason: 'save-failed' }),
      notice: `"${gate}" could not write its file: ${errorText(error)}`,
    };
  }
}

/** Records the gates' facts and, unless the call is denied, writes their files. */
export async function applyRulings(rulings: Ruling[]): Promise<Ruling[]> {
  const isAllowed = !rulings.some(({ effect }) => effect === 'deny');
  const applied: Ruling[] = [];
  for (const ruling of rulings) {
    const { hearing, gate, verdict } = ruling;
    const facts = { ...verdict.facts, ...(isAllowed ? verdict.factsIfAllowed : undefined) };
    for (const [key, value] of Object.entries(facts)) hearing.agent.journal.add(factKey(gate, key), value);
    applied.push(isAllowed ? await save(ruling) : ruling);
  }
  return applied;
}

const messageOf = ({ verdict }: Ruling): string | undefined => ('message' in verdict ? verdict.message : undefined);

function traceOf(ruling: Ruling): GateTrace {
  const { gate, effect, verdict } = ruling;
  const decision = effect === 'release' || effect === 'open' ? 'released' : effect === 'unheard' ? 'deny' : effect;
  return { gate, decision, reason: verdict.reason, message: messageOf(ruling) };
}

export function judgementOf(rulings: Ruling[]): Judgement {
  const said = (effect: Ruling['effect']): string | undefined =>
    joinParagraphs(rulings.filter((ruling) => ruling.effect === effect).map(messageOf));
  const denial = said('deny');
  const warning = said('warn');
  const rewritten = rulings.find(({ effect }) => effect === 'rewrite')?.verdict;
  return {
    denial,
    advice: denial
      ? undefined
      : joinParagraphs([warning && `Warning (the call was not stopped): ${warning}`, said('advise')]),
    notices: [...new Set(rulings.flatMap(({ notice, verdict }) => [notice ?? [], verdict.notice ?? []].flat()))],
    command: !denial && rewritten?.decision === 'rewrite' ? rewritten.command : undefined,
    gates: rulings.map(traceOf),
  };
}
