// Each is made on top of those before it. A commit has a `dry` or `ui` only where there is something true to say.
const add = (file, text) => ({ add: file, text: `${text}\n` });
const edit = (file, search, replacement) => ({ edit: file, search, replacement });
const commit = (subject, changes, dry, ui) => ({ subject, changes, dry, ui });
const [CORE, DB, UI, WEB, API] = ['packages/core', 'packages/db', 'packages/ui', 'apps/web', 'apps/api'];
const [NIGHTS, PRICE] = [`${CORE}/src/dates.ts :: nightsBetween`, `${CORE}/src/money.ts :: formatPrice`];
const [SCHEMA, QUERY] = [`${CORE}/src/booking.ts :: bookingSchema`, `${DB}/src/index.ts :: query`];
const BUTTON = `${UI}/src/Button.tsx :: Button`;

export const COMMITS = [
  commit(
    'Never count negative nights',
    [edit(`${CORE}/src/dates.ts`, 'return Math.round(', 'return Math.abs(')],
    NIGHTS,
  ),
  commit(
    'Add the price of a stay',
    [
      add(
        `${CORE}/src/stay.ts`,
        "import { nightsBetween } from './dates';\nexport const stayPrice = (from: Date, to: Date, rate: number) => nightsBetween(from, to) * rate;",
      ),
      edit(`${CORE}/src/index.ts`, "export * from './money';", "export * from './money';\nexport * from './stay';"),
    ],
    NIGHTS,
  ),
  commit(
    'Test the price format',
    [add(`${CORE}/src/money.test.ts`, "test('euros', () => expect(formatPrice(100)).toBe('€1.00'));")],
    PRICE,
  ),
  commit(
    'Extend the schema for groups',
    [add(`${CORE}/src/group.ts`, 'export const groupSchema = bookingSchema.extend({ size: z.number() });')],
    SCHEMA,
  ),
  commit(
    'Announce new bookings',
    [edit(`${API}/src/routes.ts`, '  return query(', "  bus.emit('booked', booking);\n  return query(")],
    `${CORE}/src/events.ts :: bus`,
  ),
  commit(
    'Add an error for a full house',
    [add(`${API}/src/errors.ts`, 'export class FullError extends BookingError {}')],
    `${CORE}/src/index.ts :: BookingError`,
  ),
  commit(
    'Give members a number',
    [add(`${CORE}/src/member.ts`, 'export interface Member extends Guest {\n  number: string;\n}')],
    `${CORE}/src/booking.ts :: Guest`,
  ),
  commit(
    'Rename one route far down the file',
    [edit(`${API}/src/routes.ts`, "'/v1/rooms/250'", "'/v2/rooms/250'")],
    `${API}/src/routes.ts :: route250`,
  ),
  commit(
    'Add weekly rates',
    [
      edit(
        `${API}/tools/rates.py`,
        'else 1)\n',
        'else 1)\n\ndef weekly_rate(base, season):\n    return 6 * nightly_rate(base, season)\n',
      ),
    ],
    `${API}/tools/rates.py :: nightly_rate`,
  ),
  commit(
    'Reword the pay button',
    [edit(`${WEB}/src/Checkout.tsx`, 'label="Pay"', 'label="Pay now"')],
    BUTTON,
    'n/a, label text only',
  ),
  commit(
    'Add a picker for nights',
    [add(`${WEB}/src/Nights.tsx`, 'export const Nights = () => <input value={useBooking().nights} />;')],
    `${WEB}/src/store.ts :: useBooking`,
    'the number of nights is in the useBooking store',
  ),
  commit(
    'Confirm before cancelling',
    [
      add(
        `${UI}/src/Confirm.tsx`,
        'export const Confirm = ({ ok }) => <Dialog title="Sure?"><Button label="Yes" onClick={ok} /></Dialog>;',
      ),
      edit(`${UI}/src/index.ts`, "export * from './Dialog';", "export * from './Confirm';\nexport * from './Dialog';"),
    ],
    `${UI}/src/Dialog.tsx :: Dialog`,
    'none - the caller holds all state',
  ),
  commit(
    'Let a button be disabled',
    [
      edit(`${UI}/src/Button.tsx`, 'onClick={onClick}', 'onClick={onClick} disabled={!onClick}'),
      edit(`${WEB}/src/Checkout.tsx`, 'onClick={pay}', 'onClick={cents > 0 && pay}'),
    ],
    BUTTON,
    'none - it follows from the props',
  ),
  commit('Change the accent', [edit(`${UI}/src/theme.css`, 'teal', 'navy')]),
  commit('Translate into German', [add(`${WEB}/src/locales/de.json`, '{ "book": "Buchen" }')]),
  commit('Index bookings by room', [
    add(`${DB}/migrations/002_room.sql`, 'CREATE INDEX booking_room ON booking (room);'),
  ]),
  commit('Store notes', [
    edit(`${DB}/schema.prisma`, '  room String\n', '  room String\n  note String?\n'),
    add(`${DB}/migrations/003_note/migration.sql`, 'ALTER TABLE booking ADD note text;'),
  ]),
  commit(
    'Cancel a booking, from table to screen',
    [
      add(`${DB}/migrations/004_cancel.sql`, 'ALTER TABLE booking ADD cancelled bool;'),
      add(
        `${DB}/src/cancel.ts`,
        "export const cancel = (id: number) => query('UPDATE booking SET cancelled = true WHERE id = $1', [id]);",
      ),
      edit(`${API}/openapi.yaml`, '  /bookings: {}\n', '  /bookings: {}\n  /cancel: {}\n'),
      add(`${API}/src/cancel.ts`, "export { cancel } from '@inn/db';"),
      add(`${WEB}/src/Cancel.tsx`, 'export const Cancel = ({ go }) => <Confirm ok={go} />;'),
    ],
    QUERY,
    'none - the dialog has no state',
  ),
  commit('Explain rounding', [edit(`${CORE}/README.md`, 'in cents.', 'in cents, rounded half up.')]),
  commit('Document the API', [add(`${API}/docs/bookings.md`, '# Bookings\n\nPOST a room and two dates.')]),
  commit('Write a readme for the repository', [add('README.md', '# Inn')]),
  commit(
    'Release 1.1.0',
    [CORE, DB, UI].flatMap((name) => [
      edit(`${name}/package.json`, '1.0.0', '1.1.0'),
      add(`${name}/CHANGELOG.md`, '## 1.1.0'),
    ]),
  ),
  commit('Target ES2022', [edit(`${CORE}/tsconfig.json`, 'es2020', 'es2022')]),
  commit('Move to Node 22', [edit(`${API}/Dockerfile`, 'node:20', 'node:22')]),
  commit('Change the port', [
    edit(`${WEB}/vite.config.ts`, '3000', '4000'),
    edit(`${WEB}/src/env.d.ts`, 'string;', 'string;\ndeclare const PORT: number;'),
  ]),
  commit('Publish with provenance', [edit('scripts/release.sh', 'npm publish', 'npm publish --provenance')]),
  commit('Drop the old tax', [{ remove: `${CORE}/src/legacy.ts` }]),
  commit('End the sale', [{ remove: `${WEB}/src/Banner.tsx` }]),
  commit('Gather the screens', [{ move: `${WEB}/src/Nights.tsx`, to: `${WEB}/src/screens/Nights.tsx` }]),
  commit(
    'Rename money to price',
    [{ move: `${CORE}/src/money.ts`, to: `${CORE}/src/price.ts` }, edit(`${CORE}/src/index.ts`, './money', './price')],
    `${CORE}/src/price.ts :: formatPrice`,
  ),
  commit('Share the errors', [{ move: `${API}/src/errors.ts`, to: `${CORE}/src/errors.ts` }]),
  commit(
    'Rename a function and keep working',
    [
      edit(`${CORE}/src/dates.ts`, 'function nightsBetween', 'function countNights'),
      edit(`${CORE}/src/stay.ts`, '{ nightsBetween }', '{ countNights }'),
      edit(`${CORE}/src/stay.ts`, '=> nightsBetween(', '=> countNights('),
    ],
    NIGHTS,
  ),
  commit(
    'Start a package for mail',
    [
      add('packages/mail/package.json', '{ "name": "@inn/mail" }'),
      add('packages/mail/src/index.ts', 'export const remindAt = (from: Date) => addDays(from, -1);'),
    ],
    `${CORE}/src/dates.ts :: addDays`,
  ),
];
