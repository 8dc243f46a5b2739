import type { GlobSet } from '../../base/globs.js';
import type { SchemaKit } from '../../engine/contract/gate.js';

export const DEFAULT_HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';

export interface SheetOptions {
  hub: string;
  allowNone: boolean;
  perPackage: boolean;
  ui: { paths: GlobSet; mentions: { any: string[]; ask: string }[] };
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
    mentions: z._default(z.array(mention), []),
  });
  return {
    hub: describe('The document whose headings CARD lines name.', relativePath),
    allowNone: describe('Accept "none - <reason>" as a DRY or CARD line, and log it.', z._default(z.boolean(), false)),
    perPackage: describe(
      'Ask for a new DRY line for each workspace package written to.',
      z._default(z.boolean(), false),
    ),
    ui: z.prefault(ui, { paths: undefined }),
  };
}
