import { count } from '../../../output/format.js';
import type { Report } from '../summarize.js';
import type { Counted } from '../tally.js';
import { HINT_TITLES, hintRows } from '../wording.js';
import { html, htmlTable, type Html } from './html.js';

export const citedTable = (title: string, cited: Counted[]): Html =>
  htmlTable(
    `Most cited: ${title}`,
    [title, '>Agents'],
    cited.map((entry) => [html`<code>${entry.name}</code>`, count(entry.count)]),
  );

export const hintTable = (report: Report): Html => htmlTable('What came of reuse hints', HINT_TITLES, hintRows(report));
