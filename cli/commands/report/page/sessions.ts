import type { Outcome } from '../../../../state/audit-record.js';
import { count, counted, localMinute, localTime, shortSession } from '../../../output/format.js';
import type { Report } from '../summarize.js';
import { involves, type Timeline, type TimelineEntry } from '../timelines.js';
import { lasted } from '../wording.js';
import { html, share, swatch, type Html } from './html.js';

const RESULTS: Record<Outcome, string> = {
  attempt: 'No result',
  allow: 'Done',
  fail: 'Failed',
  deny: 'Denied',
  warn: 'Warned',
  unlock: 'Released',
  off: 'Unjudged',
  event: '',
};

/** Gravest first. */
const MARKS = ['unlock', 'deny', 'warn', 'off'] as const;

function strip({ entries, length }: Timeline): Html {
  const marks = entries.map((entry) => {
    const mark = MARKS.find((outcome) => involves(entry, outcome));
    const x = share(entry.index + 0.5, length);
    return mark && html`<line class="${mark}" x1="${x}" x2="${x}" y2="100%" />`;
  });
  return html`<svg class="strip" aria-hidden="true">
    <rect y="6" width="100%" height="4" rx="2" />
    ${marks}
  </svg>`;
}

const gapRow = (size: number): Html | false =>
  size > 0 &&
  html`<tr class="gap">
    <td colspan="4">${counted(size, 'call')} left out</td>
  </tr>`;

function entryRow({ time, tool, subject, outcome, exit, notes }: TimelineEntry): Html {
  const result = RESULTS[outcome] + (exit === undefined ? '' : `, exit ${exit}`);
  const what = [
    tool ? html`<code>${subject}</code>` : subject,
    notes.map((note) => html`<small class="${note.outcome}">${note.text}</small>`),
  ];
  return html`<tr>
    <td>${localTime(time).slice(5)}</td>
    <td><b class="${exit ? 'fail' : outcome}">${result}</b></td>
    <td>${tool}</td>
    <td>${what}</td>
  </tr>`;
}

function session(line: Timeline): Html {
  const { entries, length } = line;
  const rows = entries.map((entry, position) => [
    gapRow(entry.index - (entries[position - 1]?.index ?? -1) - 1),
    entryRow(entry),
  ]);
  return html`<details class="session">
    <summary>
      <code>${shortSession(line)}</code><span>${line.host}</span><span>${localMinute(line.from)}</span>
      <span class="number">${lasted(line)}</span>
      <span class="number">${counted(line.calls, 'call')}</span>
      <span class="number ${line.denials > 0 ? 'deny' : ''}">${count(line.denials)} denied</span>${strip(line)}
    </summary>
    <p class="hint">
      Session <code>${line.session}</code>${line.parent && html`, a subagent of <code>${line.parent}</code>`}
    </p>
    <div class="scroll">
      <table class="timeline">
        <thead>
          <tr>
            ${['Time', 'Result', 'Tool', 'What'].map((title) => html`<th scope="col">${title}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows}${gapRow(length - 1 - (entries.at(-1)?.index ?? -1))}
        </tbody>
      </table>
    </div>
  </details>`;
}

const OPEN_LIST = 15;

export function sessionTimelines({ timelines, sessions, timelineCaps }: Report): Html {
  const some =
    sessions > timelines.length &&
    `Timelines are capped at the latest ${count(timelines.length)} of ${count(sessions)} sessions. `;
  const thinned =
    timelines.some(({ entries, length }) => entries.length < length) &&
    `A timeline is capped at ${count(timelineCaps.entries)} calls, and keeps denials and warnings first. `;
  const older = timelines.slice(OPEN_LIST);
  return html`<p class="hint">
      Latest first. Open a session to see its calls. ${some}${thinned}
      ${(some || thinned) && html`<code>preflight log --session ID --limit all</code> shows any session whole.`}
    </p>
    <ul class="legend">
      ${MARKS.map((mark) => html`<li>${swatch(mark)}${RESULTS[mark]}</li>`)}
    </ul>
    ${timelines.slice(0, OPEN_LIST).map(session)}
    ${
      older.length > 0 &&
      html`<details class="figures">
        <summary>Show ${counted(older.length, 'earlier session')}</summary>
        ${older.map(session)}
      </details>`
    }`;
}
