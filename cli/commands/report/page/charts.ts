import { count, counted } from '../../../output/format.js';
import { ENDINGS, type Endings } from '../compliance.js';
import type { Bucket, Unit } from '../over-time.js';
import type { Report } from '../summarize.js';
import { bucketName, ENDING_WORDS } from '../wording.js';
import { html, htmlTable, share, swatch, type Html } from './html.js';

const PLOT = { top: 10, height: 190, labels: 26 };
const COLOURED_GATES = 5;
const AXIS_LABELS = 6;
const MAX_BAR_PERCENT = 7;

const AXIS_FORMATS: Record<Unit, Intl.DateTimeFormatOptions> = {
  hour: { weekday: 'short', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' },
  day: { month: 'short', day: 'numeric' },
  week: { month: 'short', day: 'numeric' },
  month: { month: 'short', year: 'numeric' },
  year: { year: 'numeric' },
};

/** What came of some denials, as one bar. `scale` denials fill its width. */
export function endingsBar(endings: Endings, scale: number): Html {
  const present = ENDINGS.filter((ending) => endings[ending] > 0);
  const words = present.map((ending) => `${ENDING_WORDS[ending].label}: ${count(endings[ending])}`);
  let before = 0;
  const parts = present.map((ending, index) => {
    const x = share(before, scale);
    before += endings[ending];
    return html`<rect class="${ending}" x="${x}" width="${share(endings[ending], scale)}" height="100%"
      ><title>${words[index]}</title></rect
    >`;
  });
  return html`<svg class="bar" role="img" aria-label="${words.join(', ') || 'No denials'}">${parts}</svg>`;
}

/** Round steps, four at most, that reach `peak`. */
function ticks(peak: number): number[] {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(peak / 4)));
  const step = magnitude * ([1, 2, 5].find((factor) => 4 * factor * magnitude >= peak) ?? 10);
  return Array.from({ length: Math.ceil(peak / step) + 1 }, (_, index) => index * step);
}

interface Series {
  name: string;
  colour: string;
  of: (bucket: Bucket) => number;
}

function seriesOf(buckets: Bucket[]): Series[] {
  const totals = new Map<string, number>();
  for (const { byGate } of buckets) {
    for (const [gate, denials] of Object.entries(byGate)) totals.set(gate, (totals.get(gate) ?? 0) + denials);
  }
  const named = [...totals]
    .sort((a, b) => b[1] - a[1])
    .slice(0, COLOURED_GATES)
    .map(([name], index): Series => ({
      name,
      colour: `series-${index}`,
      of: ({ byGate }) => (Object.hasOwn(byGate, name) ? (byGate[name] ?? 0) : 0),
    }));
  const rest = (bucket: Bucket): number => named.reduce((left, { of }) => left - of(bucket), bucket.denials);
  return totals.size > named.length ? [...named, { name: 'other gates', colour: 'others', of: rest }] : named;
}

export function overTimeChart({ overTime: { unit, buckets } }: Report): Html {
  const series = seriesOf(buckets);
  const peak = Math.max(1, ...buckets.map(({ denials }) => denials));
  const steps = ticks(peak);
  const y = (value: number): number => Number((PLOT.top + PLOT.height * (1 - value / (steps.at(-1) ?? 1))).toFixed(1));
  const slot = 100 / buckets.length;
  const width = Math.min(0.72 * slot, MAX_BAR_PERCENT);
  const labelEvery = Math.ceil(buckets.length / AXIS_LABELS);

  const columns = buckets.map((bucket, index) => {
    const middle = (index + 0.5) * slot;
    let below = 0;
    const parts = series
      .filter(({ of }) => of(bucket) > 0)
      .map(({ name, colour, of }) => {
        const [bottom, top] = [y(below), y((below += of(bucket)))];
        return html`<rect
          class="${colour}"
          x="${share(middle - width / 2, 100)}"
          width="${share(width, 100)}"
          y="${top}"
          height="${(bottom - top).toFixed(1)}"
          ><title>${bucketName(bucket.start, unit)}, ${name}: ${count(of(bucket))}</title></rect
        >`;
      });
    const label = index % labelEvery === 0 && new Date(bucket.start).toLocaleString('en-US', AXIS_FORMATS[unit]);
    return [
      parts,
      label && html`<text x="${share(middle, 100)}" y="${y(0) + 20}" text-anchor="middle">${label}</text>`,
    ];
  });
  const grid = steps.map(
    (value) =>
      html`<line x2="100%" y1="${y(value)}" y2="${y(value)}" />
        <text x="-8" y="${y(value) + 4}" text-anchor="end">${count(value)}</text>`,
  );
  const rows = buckets.map((bucket) => {
    const figures = [bucket.calls, bucket.denials, ...series.map(({ of }) => of(bucket))];
    return [bucketName(bucket.start, unit), ...figures.map(count)];
  });

  return html`<ul class="legend">
      ${series.map(({ name, colour }) => html`<li>${swatch(colour)}${name}</li>`)}
    </ul>
    <div class="plot">
      <svg
        height="${PLOT.top + PLOT.height + PLOT.labels}"
        role="img"
        aria-label="Denials by ${unit}, at most ${counted(peak, 'denial')} in one. The figures follow in a table."
      >
        ${grid}${columns}
      </svg>
    </div>
    <details class="figures">
      <summary>Show the figures</summary>
      ${htmlTable(`Denials by ${unit}`, [unit === 'week' ? 'Week of' : 'When', '>Calls', '>Denials', ...series.map(({ name }) => `>${name}`)], rows)}
    </details>`;
}
