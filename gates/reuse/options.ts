import type { OptionsOf, SchemaKit } from '../../engine/contract/gate.js';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schema is its own type
export const reuseOptions = ({ z, describe }: SchemaKit) => ({
  when: describe(
    'finish lets the write pass and shows the candidates as advice; write denies it until the sheet has a NEW line.',
    z._default(z.enum(['finish', 'write']), 'finish'),
  ),
  sensitivity: describe(
    'How faint a resemblance is worth a word. high finds more, with more false alarms.',
    z._default(z.enum(['low', 'normal', 'high']), 'normal'),
  ),
});

export type ReuseOptions = OptionsOf<ReturnType<typeof reuseOptions>>;
