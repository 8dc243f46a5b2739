// A small booking product, as it stands before the commits.
const manifest = (name, description, dependencies = {}) =>
  `${JSON.stringify({ name: `@inn/${name}`, version: '1.0.0', description, main: 'src/index.ts', dependencies }, null, 2)}\n`;

export const FILES = {
  '.gitignore': 'node_modules\n',
  'AGENTS.md': '# Rules\n\nReuse before you write.\n',
  'package.json': { name: 'inn', private: true, workspaces: ['apps/*', 'packages/*'] },
  'scripts/release.sh': '#!/bin/sh\nset -e\nnpm publish\n',

  'packages/core/package.json': manifest('core', 'Dates, money and the shape of a booking.'),
  'packages/core/README.md': '# Core\n\nAll amounts are in cents.\n',
  'packages/core/tsconfig.json': '{\n  "compilerOptions": { "target": "es2020" }\n}\n',
  'packages/core/src/index.ts': ['dates', 'money', 'booking', 'events']
    .map((name) => `export * from './${name}';\n`)
    .join(''),
  'packages/core/src/dates.ts': `const DAY_MS = 86_400_000;

/** The nights between two dates. */
export function nightsBetween(from: Date, to: Date): number {
  return Math.round((to.getTime() - from.getTime()) / DAY_MS);
}

export const addDays = (date: Date, days: number): Date => new Date(date.getTime() + days * DAY_MS);
`,
  'packages/core/src/money.ts': `/** Cents as a price. */
export function formatPrice(cents: number, currency = 'EUR'): string {
  return new Intl.NumberFormat('en', { style: 'currency', currency }).format(cents / 100);
}
`,
  'packages/core/src/booking.ts': `import { z } from 'zod';

export const bookingSchema = z.object({
  room: z.string(),
  from: z.date(),
  to: z.date(),
});

export interface Guest {
  name: string;
  email: string;
}
`,
  'packages/core/src/events.ts': `import mitt from 'mitt';

export const bus = mitt();

export class BookingError extends Error {
  status = 400;
}
`,
  'packages/core/src/legacy.ts': 'export const OLD_TAX = 0.19;\n',

  'packages/db/package.json': manifest('db', 'The schema and its migrations.'),
  'packages/db/schema.prisma': 'model Booking {\n  id   Int @id\n  room String\n}\n',
  'packages/db/migrations/001_init.sql': 'CREATE TABLE booking (id int PRIMARY KEY, room text);\n',
  'packages/db/src/index.ts': `export async function query(sql: string, values: unknown[] = []) {
  const { rows } = await pool.query(sql, values);
  return rows;
}
`,

  'packages/ui/package.json': manifest('ui', 'Shared React components.'),
  'packages/ui/src/index.ts': "export * from './Button';\nexport * from './Dialog';\n",
  'packages/ui/src/theme.css': ':root {\n  --accent: teal;\n}\n',
  'packages/ui/src/Button.tsx': `export function Button({ label, onClick }: { label: string; onClick(): void }) {
  return <button className="button" onClick={onClick}>{label}</button>;
}
`,
  'packages/ui/src/Dialog.tsx': `export function Dialog({ title, children }: { title: string; children: React.ReactNode }) {
  return <dialog open><h2>{title}</h2>{children}</dialog>;
}
`,

  'apps/web/package.json': manifest('web', 'The site where guests book.', { '@inn/core': '*', '@inn/ui': '*' }),
  'apps/web/AGENTS.md': '# Web\n\nKeep state in the store.\n',
  'apps/web/vite.config.ts': 'export default { server: { port: 3000 } };\n',
  'apps/web/src/env.d.ts': 'declare const API_URL: string;\n',
  'apps/web/src/locales/en.json': '{\n  "book": "Book"\n}\n',
  'apps/web/src/store.ts':
    "import { create } from 'zustand';\n\nexport const useBooking = create(() => ({ room: '', nights: 1 }));\n",
  'apps/web/src/Checkout.tsx': `import { formatPrice } from '@inn/core';
import { Button } from '@inn/ui';

export function Checkout({ cents, pay }: { cents: number; pay(): void }) {
  return <section><p>{formatPrice(cents)}</p><Button label="Pay" onClick={pay} /></section>;
}
`,
  'apps/web/src/Banner.tsx': 'export const Banner = () => <aside>Summer sale</aside>;\n',

  'apps/api/package.json': manifest('api', 'The HTTP API.', { '@inn/core': '*', '@inn/db': '*' }),
  'apps/api/Dockerfile': 'FROM node:20\nCOPY . .\n',
  'apps/api/openapi.yaml': 'paths:\n  /bookings: {}\n',
  'apps/api/tools/rates.py': 'def nightly_rate(base, season):\n    return base * (2 if season == "high" else 1)\n',
  'apps/api/src/routes.ts': `import { bookingSchema } from '@inn/core';
import { query } from '@inn/db';

export async function createBooking(body: unknown) {
  const booking = bookingSchema.parse(body);
  return query('INSERT INTO booking (room) VALUES ($1)', [booking.room]);
}

${Array.from({ length: 300 }, (_, at) => `export const route${at} = '/v1/rooms/${at}';\n`).join('')}`,
};
