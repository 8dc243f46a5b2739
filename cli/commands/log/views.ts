import type { AuditRecord, Outcome } from '../../../state/audit-record.js';
import { fitColumns, tableHead, tableRow, type Cell, type Column } from '../../output/table.js';
import { print, printJson } from '../../output/terminal.js';
import { CallJoiner, resultOf, type Call } from './calls.js';
import type { RecordTest } from './filter.js';
import { localTime, shortSession } from '../../output/format.js';
import { hookRuns } from './hook-runs.js';

/** A way to show the log: as records, or as calls. */
export interface View<Item> {
  /** The items that these records add or change. One that changes comes again. */
  items(records: Iterable<AuditRecord>): Iterable<Item>;
  /** More may follow for this item at any moment. */
  isOpen(item: Item): boolean;
  show(items: Item[]): void;
}

export const jsonView = (inScope: RecordTest, wanted: RecordTest): View<AuditRecord> => ({
  *items(records) {
    for (const record of records) if (inScope(record) && wanted(record)) yield record;
  },
  isOpen: () => false,
  show: (records) => records.forEach((record) => printJson(record)),
});

const COLUMNS: Column[] = [
  { title: 'TIME', width: 19 },
  { title: 'SESSION', width: 8 },
  { title: 'HOST', width: 6 },
  { title: 'TOOL', width: 5 },
  { title: 'RESULT', width: 13 },
];

const STYLES: Record<Outcome, Extract<Cell, object>['style']> = {
  attempt: 'dim',
  allow: 'green',
  deny: 'red',
  fail: 'yellow',
  warn: 'yellow',
  unlock: 'yellow',
  off: 'cyan',
  event: 'dim',
};

function cellsOf(call: Call): Cell[] {
  const notes = call.notes.map(({ text }) => `[${text}]`);
  return [
    { text: localTime(call.time), style: 'dim' },
    shortSession(call),
    call.source === 'probe' ? `${call.host} (probe)` : call.host,
    call.tool ?? '',
    { text: resultOf(call), style: call.exit ? 'yellow' : STYLES[call.outcome] },
    [call.subject, ...notes].filter(Boolean).join('  '),
  ];
}

export function tableView(inScope: RecordTest, wanted: RecordTest): View<Call> {
  const joiner = new CallJoiner();
  const matched = new WeakSet<Call>();
  let columns: Column[] | undefined;
  return {
    *items(records) {
      for (const run of hookRuns(records, inScope)) {
        const { call } = joiner.add(run);
        if (run.records.some(wanted)) matched.add(call);
        if (matched.has(call)) yield call;
      }
    },
    isOpen: (call) => call.outcome === 'attempt',
    show(calls) {
      if (calls.length === 0) return;
      const rows = calls.map(cellsOf);
      const isFirst = !columns;
      columns = fitColumns(columns ?? COLUMNS, rows);
      const all = [...columns, { title: 'WHAT' }];
      if (isFirst) print(tableHead(all));
      for (const row of rows) print(tableRow(all, row));
    },
  };
}
