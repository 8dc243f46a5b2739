import { baseName } from '../base/paths.js';
import { lostFunctions } from '../catalog/functions/changes/adds-function.js';
import { defineGate } from '../engine/contract/gate.js';
import { pass, type Hint } from '../engine/contract/verdict.js';
import { reuseOptions } from './reuse/options.js';
import { hintsShown, LOST_FUNCTIONS, SHOWN_HINTS } from './reuse/shown.js';
import { takenHints } from './reuse/taken-hints.js';
import { additionsOf, additionsOfChange, changesOf, someChange, sourceTextMissing } from './shared/added-functions.js';

const MAX_LOST_NAMES = 200;

export default defineGate({
  id: 'reuse',
  kind: 'procedural',
  traits: { judges: 'guarded-writes', searchesFunctions: true, judgesChanges: true, guesses: true },
  description: 'Shows the existing functions that a new one resembles, and asks for a NEW line to keep it.',
  options: reuseOptions,

  async before(context) {
    const additions = await additionsOf(context);
    const verdict = additions?.catalog
      ? await (await import('./reuse/reuse-verdicts.lazy.js')).judgeAdditions(context, additions)
      : pass({ cutShort: additions?.cutShort });
    const earlier = hintsShown(context.agent);
    const losesAny = (): boolean =>
      someChange(context, (file, { before, after }) => lostFunctions(file, before, after).length > 0);
    if (earlier.length === 0 && !losesAny()) return verdict;
    const changes = changesOf(context);
    const lost = changes.flatMap(({ file, before, after }) => lostFunctions(file, before, after));
    const taken = takenHints(earlier, changes);
    if (lost.length + taken.length === 0) return verdict;
    const shown = (verdict.factsIfAllowed?.[SHOWN_HINTS] ?? []) as Hint[];
    return {
      ...verdict,
      hints: [...(verdict.hints ?? []), ...taken],
      factsIfAllowed: {
        ...verdict.factsIfAllowed,
        ...(lost.length > 0 && { [LOST_FUNCTIONS]: lost.slice(0, MAX_LOST_NAMES) }),
        ...(taken.length > 0 && { [SHOWN_HINTS]: [...shown, ...taken] }),
      },
    };
  },

  async after(context) {
    const { writes, agent } = context;
    const mayAnswer = writes.some(({ named }) => baseName(named) === baseName(agent.sheet));
    if (!mayAnswer || !agent.facts.last(SHOWN_HINTS)) return undefined;
    return (await import('./reuse/reuse-verdicts.lazy.js')).judgeSheet(context);
  },

  async finish(context) {
    const additions = await additionsOfChange(context);
    if (!additions?.catalog) return pass({ cutShort: additions?.cutShort });
    return (await import('./reuse/reuse-verdicts.lazy.js')).judgeFinished(context, additions);
  },

  demands: ({ agent }) => ({ writes: [agent.sheet] }),

  missingFromLog: sourceTextMissing,
});
