import { setTimeout as sleep } from 'node:timers/promises';
import { errorText } from '../../../base/text.js';
import { post, type Post, type Reply } from './post.js';
import { PORT_HINT } from './receipt.js';

const BUSY_STATUSES = [429, 502, 503, 504];
const PASSING_FAULTS = /^(ECONN(RESET|REFUSED)|EPIPE|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|E(NET|HOST)UNREACH)$/;
const MAX_RETRIES = 5;
const MAX_ASKED_WAIT_MS = 120_000;

type Attempt = Reply | NodeJS.ErrnoException;

const seconds = (ms: number): string => `${Math.ceil(ms / 1000)} s`;

const isWorthRetrying = (attempt: Attempt): boolean =>
  'status' in attempt ? BUSY_STATUSES.includes(attempt.status) : PASSING_FAULTS.test(attempt.code ?? '');

/** Retry-After holds seconds or a date. */
function askedWaitMs(attempt: Attempt): number | undefined {
  const header = 'status' in attempt ? (attempt.headers['retry-after'] ?? '') : '';
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

const backoffMs = (retries: number): number => 1000 * 1.5 ** retries * (0.8 + 0.4 * Math.random());

function failure(attempt: Attempt, retries: number): Error {
  if ('status' in attempt) {
    const how = retries > 0 ? `stayed busy or unavailable through ${retries + 1} tries` : 'is busy or unavailable';
    return new Error(`The collector ${how} (${attempt.status} ${attempt.statusText}).`);
  }
  if (attempt.code?.startsWith('HPE_')) return new Error(`The answer was not HTTP. ${PORT_HINT}`);
  return new Error(`The collector could not be reached (${errorText(attempt) || attempt.code}).`);
}

/** Retries as OTLP says, and returns the final reply. A wait that the collector asks for doesn't count against `timeoutMs`. */
export async function deliver(request: Post, timeoutMs: number, onWait: (note: string) => void): Promise<Reply> {
  const start = Date.now();
  let waited = 0;
  const timeLeft = (): number => Math.max(1, start + timeoutMs + waited - Date.now());
  for (let retries = 0; ; retries++) {
    const attempt: Attempt = await post(request, timeLeft()).catch((error: NodeJS.ErrnoException) => error);
    if (!isWorthRetrying(attempt)) {
      if ('status' in attempt) return attempt;
      throw failure(attempt, retries);
    }
    const asked = askedWaitMs(attempt);
    if (asked !== undefined && waited + asked > MAX_ASKED_WAIT_MS)
      throw new Error(
        `The collector is busy and asks to be left alone for ${seconds(asked)}. Export waits ${seconds(MAX_ASKED_WAIT_MS)} at most for a batch, so run it again after that.`,
      );
    const pause = asked ?? backoffMs(retries);
    waited += asked ?? 0;
    if (retries === MAX_RETRIES || pause >= timeLeft()) throw failure(attempt, retries);
    if (asked) onWait(`The collector is busy. Waiting ${seconds(asked)}, as it asks.`);
    await sleep(pause);
  }
}
