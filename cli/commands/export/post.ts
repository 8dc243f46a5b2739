import { request as httpRequest, type Agent, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { MIB } from '../../../base/text.js';

const MAX_REPLY_BYTES = 4 * MIB;
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface Reply {
  status: number;
  statusText: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Post {
  url: URL;
  headers: Record<string, string>;
  agent: Agent;
  body: Uint8Array;
}

/** One request. The time limit runs to the reply's last byte, so one that drips can't hold it up. */
export async function post({ url, headers, agent, body }: Post, timeoutMs: number): Promise<Reply> {
  const signal = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), MAX_TIMER_MS));
  const request = url.protocol === 'http:' ? httpRequest : httpsRequest;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request(url, { method: 'POST', headers, agent, signal }, resolve).on('error', reject).end(body),
    );
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_REPLY_BYTES) throw new Error('its answer is over 4 MiB');
      chunks.push(chunk);
    }
    // A reply that gives no length seems whole when it is cut off.
    signal.throwIfAborted();
    const { statusCode: status = 0, statusMessage: statusText = '' } = response;
    return { status, statusText, headers: response.headers, body: Buffer.concat(chunks) };
  } catch (error) {
    throw signal.aborted ? Object.assign(new Error('Request timed out'), { code: 'ETIMEDOUT' }) : error;
  }
}
