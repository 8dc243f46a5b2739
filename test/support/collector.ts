import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { startCommand } from './audit.js';

export const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** `answer(number, response)` may answer the numbered request itself and return true. The rest are accepted. */
export async function startCollector(answer = () => false) {
  const [requests, accepted] = [[], []];
  const server = createServer(async (request, response) => {
    const body = request.headers['content-encoding'] === 'gzip' ? request.pipe(createGunzip()) : request;
    const [{ resource, scopeLogs }] = (await json(body)).resourceLogs;
    const logs = scopeLogs.flatMap(({ logRecords }) => logRecords);
    requests.push({ path: request.url, headers: request.headers, resource: attributesOf(resource), logs });
    if (await answer(requests.length, response)) return;
    accepted.push(...logs.map((log) => attributesOf(log)['preflight.call']));
    response.end('{"partialSuccess":{}}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, accepted };
}

export const send = (place, { url }, args = [], env = {}) =>
  startCommand(place, ['export', '--otlp', url, ...args], env).ended;
export const cursorsOf = ({ stateDir }) =>
  readdirSync(join(stateDir, 'audit'))
    .filter((name) => name.startsWith('export-'))
    .map((name) => join(stateDir, 'audit', name));
