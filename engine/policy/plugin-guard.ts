import { clip } from '../../base/text.js';
import { withTimeLimit } from '../../base/time-limit.js';
import type { Gate, GateContext } from '../contract/gate.js';
import type { Claim, Finding, Hint, Quote, Verdict } from '../contract/verdict.js';

// A team's gate is trusted code, but it may still loop, hang or answer nonsense. Each of those becomes an error here.

const KINDS = ['procedural', 'prohibition', 'rewrite', 'session-start'];
const ANSWER_LIMIT_MS = 2000;

async function answerInTime(work: () => unknown, limitMs: number): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it gave no answer within ${limitMs} ms`)), limitMs);
  });
  try {
    return await Promise.race([withTimeLimit(work, limitMs), late]);
  } finally {
    clearTimeout(timer);
  }
}

const isListOf = <Item>(list: Item[] | undefined, isItem: (item: Item) => boolean): boolean =>
  list === undefined || (Array.isArray(list) && list.every(isItem));

function isVerdict(answer: unknown): boolean {
  const verdict = answer as Verdict | null;
  const isText = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';
  if (
    !verdict ||
    ![verdict.reason, verdict.notice, verdict.cutShort].every((text) => text === undefined || typeof text === 'string')
  )
    return false;
  if (![verdict.saves, verdict.steps].every((list) => list === undefined || Array.isArray(list))) return false;
  const isHint = (hint: Hint | null): boolean =>
    isText(hint?.file) && isText(hint?.name) && Array.isArray(hint?.candidates) && hint.candidates.every(isText);
  if (!isListOf(verdict.hints, isHint)) return false;
  const isClaim = (claim: Claim | null): boolean =>
    isText(claim?.label) && [claim?.target, claim?.reason].every((text) => text === undefined || isText(text));
  const isQuote = (quote: Quote | null): boolean => isText(quote?.path) && Number.isInteger(quote?.range?.from);
  if (!isListOf(verdict.claims, isClaim) || !isListOf(verdict.quotes, isQuote)) return false;
  // It would run later, outside these limits.
  if (verdict.messageFor !== undefined) return false;
  const areFindings = (list: Finding[] = []): boolean =>
    Array.isArray(list) &&
    list.every((each) => isText(each?.path) && isText(each.message) && Number.isInteger(each.line ?? 1));
  if (!areFindings(verdict.findings) || !areFindings(verdict.waivers)) return false;
  // Throws for facts that the journal couldn't hold.
  JSON.stringify([verdict.facts, verdict.factsIfAllowed]);
  if (verdict.decision === 'rewrite') return isText(verdict.command);
  return verdict.decision === 'pass' || (['advise', 'deny'].includes(verdict.decision) && isText(verdict.message));
}

const isPathList = (paths: unknown): boolean =>
  paths === undefined || (Array.isArray(paths) && paths.every((path) => typeof path === 'string'));

const VALID_ANSWERS: Record<string, (answer: unknown) => boolean> = {
  start: isVerdict,
  before: isVerdict,
  after: isVerdict,
  finish: isVerdict,
  pending: (answer) => typeof answer === 'string',
  demands: (answer) => typeof answer === 'object' && answer !== null && Object.values(answer).every(isPathList),
};

/** The same gate, with each answer limited in time and checked. Throws if `exported` is no gate. */
export function checkedGate(exported: unknown): Gate {
  const gate = exported as (Gate & Record<string, unknown>) | undefined;
  if (typeof gate?.id !== 'string' || !/^[a-z][\w-]*$/i.test(gate.id))
    throw new Error('its default export must be defineGate({ id, kind, ... })');
  if (!KINDS.includes(gate.kind)) throw new Error(`its kind must be one of ${KINDS.join(', ')}`);
  const guarded: Record<string, unknown> = {};
  for (const [method, isValid] of Object.entries(VALID_ANSWERS)) {
    if (gate[method] === undefined) continue;
    guarded[method] = async (context: GateContext<unknown>): Promise<unknown> => {
      const limitMs = Math.max(100, Math.min(ANSWER_LIMIT_MS, Math.floor(context.timeLeft())));
      const answer = await answerInTime(() => (gate[method] as (context: unknown) => unknown)(context), limitMs);
      if (answer === undefined || isValid(answer)) return answer;
      throw new Error(`${method}() returned ${clip(String(JSON.stringify(answer)))}, which is no valid answer`);
    };
  }
  return { ...gate, description: gate.description ?? gate.id, ...guarded };
}
