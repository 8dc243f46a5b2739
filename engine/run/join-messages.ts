import type { GateResult } from '../contract/decision.js';

const OPENS_WITH_LIST = /^(.*:)((?:\n- .*(?:\n {2}.*)*)+)([^]*)$/;

/** Each text stays whole, and appears once. */
export const joinTexts = (texts: (string | undefined)[]): string | undefined =>
  [...new Set(texts.filter(Boolean))].join('\n\n') || undefined;

/** Of results that the agent hears together, only the first speaks of any one added function. */
export function withoutRepeats(results: GateResult[]): GateResult[] {
  const named = new Set<string>();
  return results.map((result) => {
    const open = result.hints?.filter(({ answer }) => !answer) ?? [];
    const fresh = open.filter(({ file, name }) => !named.has(`${file} ${name}`));
    for (const { file, name } of open) named.add(`${file} ${name}`);
    if (!result.messageFor || fresh.length === open.length) return result;
    return { ...result, message: fresh.length > 0 ? result.messageFor(fresh) : undefined };
  });
}

/** A gate that ran for several groups of files may say the same about each, but for its list. Such lists become one. */
export function joinMessages(results: GateResult[]): string | undefined {
  const merged = new Map<string, { opening: string; items: string[]; rest: string }>();
  for (const { gate, message = '' } of results) {
    const [, opening = message, list = '', rest = ''] = OPENS_WITH_LIST.exec(message) ?? [];
    const key = JSON.stringify([gate, opening, rest]);
    const earlier = merged.get(key)?.items ?? [];
    const added = list.split(/(?=\n- )/).filter((item) => !earlier.includes(item));
    merged.set(key, { opening, items: [...earlier, ...added], rest });
  }
  return joinTexts([...merged.values()].map(({ opening, items, rest }) => opening + items.join('') + rest));
}

/** What the model is told beside a call that goes through. */
export function adviceIn(results: GateResult[]): string | undefined {
  const heard = withoutRepeats(results.filter(({ decision }) => decision === 'warn' || decision === 'advise'));
  const said = (wanted: string): string | undefined =>
    joinMessages(heard.filter(({ decision, repeated }) => decision === wanted && !repeated));
  const warning = said('warn');
  const again = [...new Set(heard.filter(({ repeated }) => repeated).map(({ gate }) => gate))].join(', ');
  const warnings = joinTexts([warning, again && `The earlier warning from ${again} applies here too.`]);
  return joinTexts([warnings && `Warning (the call was not stopped): ${warnings}`, said('advise')]);
}
