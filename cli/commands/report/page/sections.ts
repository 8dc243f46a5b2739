import { count, counted, localMinute, shortSession } from '../../../output/format.js';
import { ENDINGS } from '../compliance.js';
import type { Incidents } from '../gate-counts.js';
import type { Report } from '../summarize.js';
import {
  CUT_SHORT_NOTE,
  CUT_SHORT_TITLES,
  cutShortRows,
  ENDING_WORDS,
  LATENCY_TITLES,
  latencyRows,
  millis,
  offCause,
  offLength,
  offTotal,
  percent,
  WAY_PAST_WORDS,
  WAYS_PAST,
} from '../wording.js';
import { endingsBar } from './charts.js';
import { html, htmlTable, swatch, type Content, type Html } from './html.js';

const TOP_REASONS = 2;

const nothing = (text: string): Html => html`<p class="hint">${text}</p>`;
const nowrap = (text: string): Html => html`<span class="nowrap">${text}</span>`;
const partOf = (shown: number, total: number): Html | false =>
  total > shown && nothing(`The latest ${shown} of ${count(total)}.`);

export function tiles({ calls, denials, endings, releases, gotPast, off, latency }: Report): Html {
  const tile = (target: string, label: string, value: string, detail: string, alert: boolean = false): Html =>
    html`<li>
      <a href="#${target}"
        ><span>${label}</span><strong class="${alert ? 'warn' : ''}">${value}</strong><small>${detail}</small></a
      >
    </li>`;
  const passed = gotPast.release.count + gotPast.warnMode.count;
  return html`<ul class="tiles">
    ${[
      tile('gates', 'Denials', count(denials), `of ${counted(calls, 'call')} judged`),
      tile(
        'endings',
        'Led to compliance',
        percent(endings.complied, denials),
        `${count(endings.complied)} of ${counted(denials, 'denial')}`,
      ),
      tile('releases', 'MAX_DENY releases', count(releases.count), 'gates that gave way', releases.count > 0),
      tile(
        'past',
        'Got past by script',
        count(gotPast.script.count),
        `${count(passed)} more let through`,
        gotPast.script.count > 0,
      ),
      tile('off', 'Switched off', offTotal(off), `${counted(off.calls, 'call')} unjudged`, off.periods > 0),
      tile(
        'latency',
        'Hook latency',
        latency ? millis(latency.p50) : '-',
        latency ? `median; p95 ${millis(latency.p95)}` : 'not logged',
      ),
    ]}
  </ul>`;
}

export function endingsList({ endings, denials }: Report): Html {
  const items = ENDINGS.map(
    (ending) =>
      html`<div>
        <dt>
          ${swatch(ending)}${ENDING_WORDS[ending].label}<b>${count(endings[ending])}</b
          ><span class="number">${percent(endings[ending], denials)}</span>
        </dt>
        <dd>${ENDING_WORDS[ending].meaning}</dd>
      </div>`,
  );
  return html`${endingsBar(endings, denials)}
    <dl class="endings">${items}</dl>`;
}

export function gateTable({ gates }: Report): Html {
  if (gates.length === 0) return nothing('No gate denied or warned.');
  const scale = Math.max(...gates.map(({ denials }) => denials));
  const rows = gates.map(({ gate, denials, endings, releases, warnings, reasons }) => [
    html`<b class="nowrap">${gate}</b>`,
    count(denials),
    endingsBar(endings, scale),
    percent(endings.complied, denials),
    percent(endings.changedCourse, denials),
    count(releases),
    count(warnings),
    html`<small
      >${reasons
        .slice(0, TOP_REASONS)
        .map((reason) => `${reason.name} (${count(reason.count)})`)
        .join(', ')}</small
    >`,
  ]);
  const titles = [
    'Gate',
    '>Denials',
    'What came of them',
    '>Complied',
    '>Changed course',
    '>Releases',
    '>Warnings',
    'Main reasons',
  ];
  return html`${htmlTable('Denials by gate', titles, rows)}${nothing('A call that two gates denied counts under both.')}`;
}

export function mostDeniedTable({ mostDenied }: Report): Html {
  if (mostDenied.length === 0) return nothing('Nothing was denied.');
  return htmlTable(
    'Denied most often',
    ['File or command', '>Times'],
    mostDenied.map((entry) => [html`<code>${entry.name}</code>`, count(entry.count)]),
  );
}

function incidentTable(label: string, { count: total, latest }: Incidents): Content {
  const rows = latest.map((incident) => [
    nowrap(localMinute(incident.time)),
    html`<code class="nowrap">${shortSession(incident)}</code>`,
    nowrap(incident.gate),
    html`<code>${incident.files}</code>${incident.command && html`<small><code>${incident.command}</code></small>`}`,
  ]);
  return [htmlTable(label, ['Time', 'Session', 'Gate', 'Files'], rows), partOf(rows.length, total)];
}

export function releaseList({ releases }: Report): Content {
  if (releases.count === 0) return nothing('None: no agent was denied often enough to open a gate.');
  return [
    nothing('A gate opens for an agent that keeps failing it. Many releases mean that it is too hard to pass.'),
    incidentTable('Releases', releases),
  ];
}

export function gotPastLists({ gotPast, off }: Report): Content {
  const group = (title: string, total: number, body: Content, open: boolean = false): Html =>
    total === 0
      ? html`<p class="group">${title}<b>0</b></p>`
      : html`<details class="group" ${open && 'open'}>
          <summary>${title}<b>${count(total)}</b></summary>
          ${body}
        </details>`;
  const unjudged = [
    nothing('While the hooks are off, the log names the tool but not its files.'),
    htmlTable(
      'Unjudged calls',
      ['Tool', '>Calls'],
      off.tools.map((tool) => [tool.name, count(tool.count)]),
    ),
  ];
  return [
    WAYS_PAST.map((way) => {
      const [title, incidents] = [WAY_PAST_WORDS[way], gotPast[way]];
      return group(title, incidents.count, incidentTable(title, incidents), way === 'script');
    }),
    group('Calls of any kind while switched off', off.calls, unjudged),
  ];
}

export function offList({ off }: Report): Content {
  if (off.periods === 0) return nothing('The log shows no time with the hooks off.');
  const rows = off.latest.map((period) => [
    nowrap(localMinute(period.from)),
    offLength(period),
    offCause(period),
    count(period.calls),
  ]);
  return [
    htmlTable('Time switched off', ['From', 'For', 'Who and why', '>Calls unjudged'], rows),
    partOf(rows.length, off.periods),
  ];
}

export const cutShortTable = (report: Report): Content => [
  htmlTable('Searches cut short', CUT_SHORT_TITLES, cutShortRows(report)),
  nothing(CUT_SHORT_NOTE.replaceAll('`', '"')),
];

export function latencyTable({ latency }: Report): Content {
  if (!latency) return nothing('No hook run was timed.');
  return [
    htmlTable('Hook latency', LATENCY_TITLES, latencyRows(latency)),
    nothing(
      "From the start of the hook's process to its reply. A call that passes runs the hook twice: before and after.",
    ),
  ];
}
