import { expect, test } from 'vitest';
import { loggedProject, record, startCommand } from '../../support/audit.js';
import { cursorsOf, send, startCollector } from '../../support/collector.js';

const oneDenial = () => loggedProject([record(0, 'deny')]);
const answering = (status, headers, body) =>
  startCollector((_number, response) => response.writeHead(status, headers).end(body));

test.each([
  ['a sign-in page', { 'content-type': 'text/html' }, '<html>Sign in</html>'],
  ['an empty page', { 'content-type': 'text/html' }, ''],
  ['plain text', {}, 'Welcome'],
  ["a gateway's refusal in JSON", { 'content-type': 'application/json' }, '{"message":"Please log in"}'],
  ['a list', { 'content-type': 'application/json' }, '[]'],
])('%s with status 200 leaves the cursor alone', async (_, headers, body) => {
  const place = oneDenial();
  const { status, stderr } = await send(place, await answering(200, headers, body));
  expect([status, stderr, cursorsOf(place)]).toEqual([1, expect.stringContaining("not an OTLP collector's"), []]);
});

test.each([
  [204, {}, ''],
  [202, { 'content-type': 'application/json' }, '{"later":1,"errors":[]}'],
  [200, { 'content-type': 'application/x-protobuf' }, Buffer.from([10, 0])],
])('status %d with %j is a success', async (status, headers, body) => {
  expect(await send(oneDenial(), await answering(status, headers, body))).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  [
    'drips',
    (response) =>
      response.on(
        'close',
        clearInterval.bind(
          null,
          setInterval(() => response.write(' '), 20),
        ),
      ),
  ],
  ['breaks off', (response) => response.writeHead(200, { 'content-length': 9 }).write('{', () => response.destroy())],
])('a reply that %s is given up, and the cursor stays', async (_, answer) => {
  const place = oneDenial();
  const collector = await startCollector((_number, response) => (answer(response), true));
  const { status, stderr } = await send(place, collector, [], { OTEL_EXPORTER_OTLP_TIMEOUT: '300' });
  expect([status, stderr, cursorsOf(place)]).toEqual([1, expect.stringContaining('Nothing is lost'), []]);
});

test('it waits as long as Retry-After asks, and says so', async () => {
  const times = [];
  const collector = await startCollector(
    (number, response) =>
      times.push(Date.now()) && number === 1 && response.writeHead(429, { 'retry-after': '1' }).end(),
  );
  expect(await send(oneDenial(), collector)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Waiting 1 s'),
  });
  expect(times[1] - times[0]).toBeGreaterThan(990);
});

test('it waits for Retry-After beyond the timeout too', async () => {
  const { url } = await answering(503, { 'retry-after': '30' });
  const { child, output, ended } = startCommand(oneDenial(), ['export', '--otlp', url]);
  child.stderr.on('data', () => child.kill());
  await ended;
  expect(output.stderr).toContain('Waiting 30 s');
});

test.each(['3600', 'Fri, 01 Jan 2100 00:00:00 GMT'])('Retry-After: %s is too long to wait', async (value) => {
  const collector = await answering(429, { 'retry-after': value });
  const { status, stderr } = await send(oneDenial(), collector);
  expect([status, stderr, collector.requests.length]).toEqual([1, expect.stringMatching(/left alone for \d+ s/), 1]);
});

test('the address comes from the flag, else the variable for logs as it is, else the general one', async () => {
  const { url, requests } = await startCollector();
  const run = (args, logs) =>
    startCommand(oneDenial(), ['export', ...args], {
      OTEL_EXPORTER_OTLP_ENDPOINT: `${url}/base/`,
      OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: logs,
    }).ended;
  await run(['--otlp', `${url}/flag`], `${url}/mine`);
  await run([], `${url}/mine`);
  await run([], '');
  expect(requests.map(({ path }) => path)).toEqual(['/flag/v1/logs', '/mine', '/base/v1/logs']);
  expect(await run([], 'nonsense')).toMatchObject({ status: 2, stderr: expect.stringContaining('_LOGS_ENDPOINT') });
});

test('it compresses if told to', async () => {
  const collector = await startCollector();
  await send(oneDenial(), collector, [], { OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip' });
  expect([collector.requests[0].headers['content-encoding'], collector.accepted]).toEqual(['gzip', ['c0']]);
});
