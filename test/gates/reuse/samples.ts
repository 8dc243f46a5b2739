export const FILES = {
  'src/a.ts': 'export const a = 1;\n',
  'src/orders.ts': `/** The price of an order, with tax. It is rounded to cents. */
export function orderTotal(items: Item[]): number {
  let sum = 0;
  for (const item of items) {
    if (item.quantity > 0) sum += item.price * item.quantity;
  }
  const tax = sum * 0.2;
  return Math.round((sum + tax) * 100) / 100;
}
`,
  'src/time.ts': 'export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));\n',
  'src/zoom.ts':
    'function clamp(value: number, min: number, max: number) {\n  return Math.min(max, Math.max(min, value));\n}\n',
  'src/ui/Spinner.tsx': `export function Spinner({ size = 16 }: { size?: number }) {
  return <svg className="animate-spin" role="status" width={size} height={size}><circle cx="8" cy="8" r="7" /></svg>;
}
`,
  'src/ui/hooks.ts': `export function useDebounce<T>(value: T, delay: number): T {
  const [debounced, setDebounced] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return debounced;
}
`,
};

/** One of FILES' functions each, in other words. */
export const REWRITES = {
  sumUp: `export function sumUp(rows: Item[]): number {
  if (!rows) return 0;
  let total = 0;
  for (const row of rows) {
    if (row.quantity > 0) total += row.price * row.quantity;
  }
  const tax = total * 0.2;
  return Math.round((total + tax) * 100) / 100;
}
`,
  sleep:
    'function sleep(millis: number): Promise<void> {\n  return new Promise((done) => {\n    setTimeout(done, millis);\n  });\n}\n',
  clamp: 'const clamp = (n: number, low: number, high: number) => Math.max(low, Math.min(n, high));\n',
  LoadingSpinner: `export const LoadingSpinner = ({ size }: { size: number }) => (
  <svg role="status" className="animate-spin" height={size} width={size}><circle cx="8" cy="8" r="6" fill="none" /></svg>
);
`,
  useDebouncedValue: `export function useDebouncedValue<T>(input: T, ms = 300): T {
  const [current, setCurrent] = useState<T>(input);
  useEffect(() => {
    const id = window.setTimeout(() => setCurrent(input), ms);
    return () => window.clearTimeout(id);
  }, [input, ms]);
  return current;
}
`,
};

export const UNRELATED = `export function initialsOf(person: string): string {
  return person.split(' ').map((word) => word[0].toUpperCase()).join('.');
}
`;
