import { baseName } from '../base/paths.js';
import { lostFunctions } from '../catalog/functions/changes/adds-function.js';
import { defineGate } from '../engine/contract/gate.js';
import { pass } from '../engine/contract/verdict.js';
import { reuseOptions } from './reuse/options.js';
import { LOST_FUNCTIONS, SHOWN_HINTS } from './reuse/shown.js';
import { additionsOf, additionsOfChange, changesOf, sourceTextMissing } from './shared/added-functions.js';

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
    const lost = changesOf(context).flatMap(({ file, before, after }) => lostFunctions(file, before, after));
    if (lost.length === 0) return verdict;
    return {
      ...verdict,
      factsIfAllowed: { ...verdict.factsIfAllowed, [LOST_FUNCTIONS]: lost.slice(0, MAX_LOST_NAMES) },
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
