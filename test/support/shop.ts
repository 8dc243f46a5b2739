import { scratchFolder } from './files.js';

/** A small monorepo whose helpers are the kind that gets written twice. */
export const SHOP = {
  'packages/core/package.json': '{ "name": "@shop/core" }',
  'packages/web/package.json': '{ "name": "@shop/web", "dependencies": { "@shop/core": "*" } }',
  'packages/admin/package.json': '{ "name": "@shop/admin" }',
  'packages/core/src/numbers.ts': `/** Keeps a value within bounds. The bounds are included. */
export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** The arithmetic mean. */
export function average(values: number[]): number {
  if (values.length === 0) return 0;
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export const isEven = (n: number): boolean => n % 2 === 0;
`,
  'packages/core/src/time.ts': `export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
`,
  'packages/core/src/text.ts': `/** Turns a title into a part of a URL. */
export function slugify(title: string): string {
  return title.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
}

export function encodeToken(token: string): string {
  return Buffer.from(token, 'utf8').toString('base64url');
}
`,
  'packages/core/src/orders.ts': `export function orderTotal(items) {
  let sum = 0;
  for (const it of items) {
    if (it.qty > 0) sum += it.price * it.qty;
  }
  const tax = sum * 0.2;
  return Math.round((sum + tax) * 100) / 100;
}

export async function loadInvoice(id: string) {
  const response = await fetch(\`/api/invoices/\${id}\`);
  if (!response.ok) throw new Error('The invoice could not be loaded');
  return (await response.json()).invoice;
}
`,
  'packages/core/src/shapes.ts': `export class Square extends Shape {
  area(): number {
    return Math.round(this.width * this.width * this.scale);
  }
}
`,
  'packages/web/src/hooks.tsx': `import { clamp, sleep } from '@shop/core';

export function useDebounce<T>(value: T, delay: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}

export function PriceTag({ cents, currency }: Props) {
  const text = new Intl.NumberFormat('en', { style: 'currency', currency }).format(cents / 100);
  return <span className="price">{text}</span>;
}
`,
  'packages/web/src/app/cart/route.ts': `import { clamp } from '@shop/core';

export async function GET(request: Request) {
  const session = await requireSession(request);
  return Response.json(await db.list(session.userId));
}
`,
  'packages/web/src/hooks.test.ts':
    'export const shuffleDeck = (cards) => cards.toSorted(() => Math.random() - 0.5);\n',
  'tools/files.py': `def read_lines(path):
    """The lines of a file that are not blank."""
    with open(path) as handle:
        return [line.strip() for line in handle if line.strip()]
`,
};

export const createShop = (more = {}) => scratchFolder({ ...SHOP, ...more });
