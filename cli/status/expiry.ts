/** When a switch ends, read as the launcher reads it. Undefined if its `until` is no ISO time, so that it never does. */
export function expiryOf(until: string): number | undefined {
  const time = /^\d{4}-\d\d-\d\d/.test(until) ? Date.parse(until) : NaN;
  return Number.isNaN(time) ? undefined : time;
}
