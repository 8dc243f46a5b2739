import type { ZodMiniType } from 'zod/mini';
import type { GlobSet } from '../../base/globs.js';
import type { SchemaKit } from '../../engine/contract/gate.js';

export const DEFAULT_HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';

export interface SheetOptions {
  hub: string;
  allowNone: boolean;
  perPackage: boolean;
  requireRead: boolean;
  cardPaths: boolean;
  dry: { paths?: GlobSet; symbols: boolean };
  ui: { paths: GlobSet; always: boolean; ask?: string; mentions: { any: string[]; ask: string }[] };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schema is its own type
export function sheetOptions({ z, globs, describe }: SchemaKit) {
  const text = z.string().check(z.minLength(1));
  const relativePath = z.pipe(
    z._default(text, DEFAULT_HUB),
    z.transform((path) => path.trim().replaceAll('\\', '/').replace(/^\.\//, '')),
  );
  const mention = z.strictObject({
    any: describe('The UI line must hold one of these words.', z.array(text).check(z.minLength(1))),
    ask: describe('The question that the denial asks otherwise.', text),
  });
  const ui = z.strictObject({
    paths: describe('Interface files, for which "UI: none" fails.', globs(['**/*.{tsx,jsx,vue,svelte}'])),
    always: describe(
      'If false, only a write to these paths needs the UI line, and "none - <reason>" holds there unless mentions is set.',
      z._default(z.boolean(), true),
    ),
    ask: describe('What the UI line is asked to say.', z.optional(text)),
    mentions: z._default(z.array(mention), []),
  });
  const flag = (meaning: string): ZodMiniType<boolean> => describe(meaning, z._default(z.boolean(), false));
  const dry = z.strictObject({
    paths: describe(
      'Only a write to these needs a DRY line. By default, every guarded write does.',
      z.optional(globs()),
    ),
    symbols: flag('DRY may also name a class, a type or a top-level constant, such as a schema or a store.'),
  });
  return {
    hub: describe('The document whose headings CARD lines name.', relativePath),
    allowNone: flag('Accept "none - <reason>" as a DRY or CARD line, and log it.'),
    perPackage: flag('Ask for a new DRY line for each workspace package written to.'),
    requireRead: flag(
      'The agent must have been shown the card and the declaration that DRY names, and not have written that itself.',
    ),
    cardPaths: flag('If any card\'s "Paths:" line covers the file, the sheet must name such a card.'),
    dry: z.prefault(dry, { symbols: undefined }),
    ui: z.prefault(ui, { paths: undefined }),
  };
}
