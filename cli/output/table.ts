import { paint, plain } from './terminal.js';

type Style = Parameters<typeof paint>[0];

/** Any text is safe in a cell: control characters are escaped. */
export type Cell = string | { text: string; style?: Style };

export interface Column {
  title: string;
  right?: boolean;
  /** The least width. */
  width?: number;
}

const textOf = (cell: Cell | undefined = ''): string => plain(typeof cell === 'string' ? cell : cell.text);

/** The columns, widened to hold these rows. */
export const fitColumns = (columns: Column[], rows: Cell[][]): Column[] =>
  columns.map((column, index) => ({
    ...column,
    width: rows.reduce(
      (width, row) => Math.max(width, textOf(row[index]).length),
      Math.max(column.width ?? 0, column.title.length),
    ),
  }));

export function tableRow(columns: Column[], row: Cell[]): string {
  const cells = columns.map(({ right, width = 0 }, index) => {
    const cell = row[index];
    const text = textOf(cell);
    const padding = ' '.repeat(Math.max(0, width - text.length));
    const painted = typeof cell === 'object' && cell.style && text ? paint(cell.style, text) : text;
    return right ? padding + painted : painted + padding;
  });
  return cells.join('  ').trimEnd();
}

export const tableHead = (columns: Column[]): string =>
  tableRow(
    columns,
    columns.map(({ title }) => ({ text: title, style: 'dim' })),
  );

export function table(columns: Column[], rows: Cell[][], indent: string = ''): string {
  const fitted = fitColumns(columns, rows);
  return [tableHead(fitted), ...rows.map((row) => tableRow(fitted, row))].map((line) => indent + line).join('\n');
}
