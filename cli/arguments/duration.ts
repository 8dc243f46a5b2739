const UNIT_MS = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
const PART = /(\d+(?:\.\d+)?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)\s*/gy;
// Keeps now plus or minus the duration a valid date.
const MAX_MS = 36_500 * UNIT_MS.d;

/** Milliseconds in `30m`, `2h`, `7d`, `1h30m` or `2 hours`. Undefined for zero, a bare number or anything else. */
export function parseDuration(text: string): number | undefined {
  let total = 0;
  const rest = text
    .trim()
    .toLowerCase()
    .replace(PART, (_part, amount: string, unit: string) => {
      total += Number(amount) * UNIT_MS[unit[0] as keyof typeof UNIT_MS];
      return '';
    });
  return rest === '' && total >= 1 && total <= MAX_MS ? Math.round(total) : undefined;
}

/** At most two units: `45s`, `2h 5m`, `3d`. */
export function formatDuration(ms: number): string {
  const { d, h, m, s } = UNIT_MS;
  const whole = Math.round(ms / s) * s;
  const parts = [
    `${Math.floor(whole / d)}d`,
    `${Math.floor((whole % d) / h)}h`,
    `${Math.floor((whole % h) / m)}m`,
    `${(whole % m) / s}s`,
  ];
  const counts = (part: string): boolean => !part.startsWith('0');
  const first = parts.findIndex(counts);
  return first === -1
    ? '0s'
    : parts
        .slice(first, first + 2)
        .filter(counts)
        .join(' ');
}
