// A small monorepo with a card for each package, under the stricter options.
import { agentOf } from '../../support/agent.js';
import { createProject } from '../../support/project.js';

export const STRICT = {
  requireRead: true,
  cardPaths: true,
  dry: { paths: ['**/*.{ts,tsx}'], symbols: true },
  ui: { always: false },
};
export const HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';
export const MONEY = 'packages/core/money.ts';
export const DRY = `DRY: ${MONEY} :: formatPrice`;

const steps = Array.from({ length: 60 }, (_, at) => `  total += Math.round(cart[${at}] * rate);\n`).join('');

export const FILES = {
  [HUB]: [
    '# Hub\n',
    '## C1. General\n\nAnything else.\n',
    `## C2. Core\n\nMoney and schemas.\nPaths: packages/core/**\nReuse: ${MONEY} :: formatPrice\n`,
    '## C3. Web\n\nThe storefront.\nPaths: packages/web/**\n',
    `## C4. Database\n\nPaths: packages/db/**\n\n${'- A migration is never edited once it has run.\n'.repeat(40)}`,
  ].join('\n'),
  [MONEY]: `/** Cents as a price. */
export function formatPrice(cents: number): string {
  return '$' + (cents / 100).toFixed(2);
}

export const priceSchema = z.object({ cents: z.number() });

export const double = (cents: number) => cents * 2;

export class Cart {
  constructor(readonly items: number[]) {}
}

export function cartTotal(cart: number[], rate: number): number {
  let total = 0;
${steps}  return total;
}
`,
  'packages/core/index.ts': "export * from './money';\n",
  ...Object.fromEntries(['core', 'web', 'db'].map((name) => [`packages/${name}/package.json`, '{}\n'])),
};

export function shop(options = {}, { host = 'claude', gates, files, ...config } = {}) {
  const project = createProject({
    config: { ...config, gates: { 'preflight-sheet': { ...STRICT, ...options }, ...gates } },
    files: { ...FILES, ...files },
  });
  const agent = agentOf(project, host);
  const sheet = (...lines) => agent.write(agent.sheet, `${lines.join('\n')}\n`).context;
  const readAll = () => [HUB, MONEY].forEach((file) => agent.read(file));
  return { project, agent, sheet, readAll };
}
