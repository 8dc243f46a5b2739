import { createHash } from 'node:crypto';
import { counted, localMinute, skippedNote } from '../../output/format.js';
import { overTimeChart } from './page/charts.js';
import { citedTable, hintTable } from './page/citations.js';
import { html, Html, type Content } from './page/html.js';
import * as parts from './page/sections.js';
import { sessionTimelines } from './page/sessions.js';
import { STYLE } from './page/style.js';
import type { Report } from './summarize.js';
import { noCallsText, percent, scopeLine } from './wording.js';

// The page runs no script and loads nothing, so it is safe to mail or to attach to a ticket.
const POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; form-action 'none'`;
// The hash covers every byte between the tags, so they stay out of the template that Prettier lays out.
const STYLE_ELEMENT = new Html(`<style>${STYLE}</style>`);

function lead(report: Report): string {
  const { from, calls, denials, endings } = report;
  if (from === null) return noCallsText(report);
  if (denials === 0) return `The gates judged ${counted(calls, 'call')} and denied none.`;
  const followed = percent(endings.complied + endings.changedCourse, denials);
  return `The gates denied ${percent(denials, calls)} of ${counted(calls, 'call')}. After ${followed} of those denials, the agent complied or changed course.`;
}

const section = (id: string, title: string, body: Content): Html =>
  html`<section id="${id}" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title}</h2>
    ${body}
  </section>`;

function sections(report: Report): Content {
  const { functions, cards } = report.mostCited;
  return [
    parts.tiles(report),
    report.denials > 0 && [
      section('time', `Denials by ${report.overTime.unit}`, overTimeChart(report)),
      section('endings', 'What came of the denials', parts.endingsList(report)),
    ],
    section('gates', 'Denials by gate', parts.gateTable(report)),
    section('most', 'Denied most often', parts.mostDeniedTable(report)),
    section('latency', 'Hook latency', parts.latencyTable(report)),
    functions.length > 0 && section('functions', 'Most cited functions', citedTable('Function', functions)),
    cards.length > 0 && section('cards', 'Most cited cards', citedTable('Card', cards)),
    report.reuseHints.total > 0 && section('hints', 'What came of reuse hints', hintTable(report)),
    section('past', 'Changes that got past a gate', parts.gotPastLists(report)),
    report.cutShort.calls > 0 && section('cut-short', 'Searches cut short', parts.cutShortTable(report)),
    section('releases', 'MAX_DENY releases', parts.releaseList(report)),
    section('off', 'Time switched off', parts.offList(report)),
    section('sessions', 'Sessions', sessionTimelines(report)),
  ];
}

export function reportPage(report: Report): string {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${new Html(POLICY)}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Preflight report: ${report.project}</title>
        ${STYLE_ELEMENT}
      </head>
      <body>
        <header>
          <p class="kicker">Preflight report</p>
          <h1>${report.project}</h1>
          <p class="hint">${scopeLine(report)}</p>
          <p class="lead">${lead(report)}</p>
        </header>
        <main>${report.from !== null && sections(report)}</main>
        <footer>
          <p class="hint">
            Made ${localMinute(report.madeAt)} from one machine's audit log. Times are in ${zone}. Probes are left out.
            ${report.skippedLines > 0 && skippedNote(report.skippedLines)}
          </p>
        </footer>
      </body>
    </html> `.markup;
}
