const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `work`, which says what share of it is done. Only a terminal shows that, on stderr, and the line is gone afterwards. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: (share: number) => void) => Result,
): Promise<Awaited<Result>> {
  const visible = process.stderr.isTTY && process.env.TERM !== 'dumb';
  let drawnAt = 0;
  try {
    return await work((share) => {
      if (!visible || Date.now() - drawnAt < REDRAW_MS) return;
      drawnAt = Date.now();
      const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
      process.stderr.write(`${CLEAR_LINE}${label} [${bar}] ${Math.floor(share * 100)}%`);
    });
  } finally {
    if (drawnAt) process.stderr.write(CLEAR_LINE);
  }
}
