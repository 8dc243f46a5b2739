import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  appendRecords,
  dayFile,
  loggedProject,
  record,
  runCommand,
  startCommand,
  T0,
  writes,
} from '../../support/audit.js';
import { attributesOf, cursorsOf, send, startCollector } from '../../support/collector.js';

const DAY = 86_400;
const denials = (...seconds) => seconds.map((second) => record(second, 'deny'));

test('sends a record as an OTLP log, with the headers and resource from the standard variables', async () => {
  const collector = await startCollector();
  const place = loggedProject([
    record(0.25, 'deny', { gate: 'read-only', reason: 'deny-read-only', ms: 41, ...writes('gen/a.ts') }),
  ]);
  const env = {
    OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer%20k',
    OTEL_EXPORTER_OTLP_LOGS_HEADERS: 'x-team=a',
    OTEL_RESOURCE_ATTRIBUTES: 'team=cad',
  };
  expect(await send(place, collector, [], env)).toEqual({
    status: 0,
    stdout: `Sent 1 record to ${collector.url}/v1/logs.\n`,
    stderr: '',
  });
  expect(collector.requests).toMatchObject([
    {
      path: '/v1/logs',
      headers: { authorization: 'Bearer k', 'x-team': 'a' },
      resource: { 'service.name': 'preflight-gate', team: 'cad' },
      logs: [
        {
          timeUnixNano: `${T0 + 250}000000`,
          severityText: 'WARN',
          eventName: 'preflight.deny',
          body: { stringValue: 'deny Write gen/a.ts [read-only]' },
        },
      ],
    },
  ]);
  expect(attributesOf(collector.requests[0].logs[0])).toMatchObject({
    'session.id': 's1',
    'preflight.gate': 'read-only',
    'preflight.ms': 41,
    'preflight.actions': JSON.stringify(writes('gen/a.ts').actions),
  });
});

test('sends in batches, then only what is new, whichever way the URL is spelled', async () => {
  const collector = await startCollector();
  const place = loggedProject(denials(0, 1, 2, DAY, DAY + 1));
  await send(place, collector, ['--batch', '2']);
  expect((await send(place, { url: `${collector.url}/v1/logs/` })).stdout).toContain('Nothing new');
  appendRecords(place.stateDir, denials(3, DAY + 2));
  await send(place, { url: `${collector.url}/` });
  expect(collector.requests.map(({ logs }) => logs.length)).toEqual([2, 2, 1, 2]);
  expect(collector.accepted).toEqual([0, 1, 2, DAY, DAY + 1, 3, DAY + 2].map((second) => `c${second}`));
});

test('large records make smaller batches', async () => {
  const collector = await startCollector();
  await send(
    loggedProject([0, 1, 2].map((second) => record(second, 'deny', { command: 'x'.repeat(150_000) }))),
    collector,
  );
  expect(collector.requests.map(({ logs }) => logs.length)).toEqual([2, 1]);
});

test('each collector has a cursor of its own, which holds no secret', async () => {
  const [first, second] = [await startCollector(), await startCollector()];
  const place = loggedProject(denials(0));
  await send(place, first);
  const { stdout } = await send(place, { url: `${second.url.replace('//', '//me:hunter2@')}/otlp?key=hunter2` });
  expect([first.accepted, second.accepted, second.requests[0].path]).toEqual([
    ['c0'],
    ['c0'],
    '/otlp/v1/logs?key=hunter2',
  ]);
  expect(
    stdout +
      cursorsOf(place)
        .map((path) => readFileSync(path, 'utf8'))
        .join(),
  ).not.toContain('hunter2');
});

test('retries a busy collector and a dropped connection', async () => {
  const collector = await startCollector(
    (number, response) =>
      (number === 1 && response.writeHead(503, { 'retry-after': '0' }).end()) || (number === 2 && response.destroy()),
  );
  const { status } = await send(loggedProject(denials(0, 1)), collector, [], { OTEL_EXPORTER_OTLP_TIMEOUT: '60000' });
  expect([status, collector.requests.length, collector.accepted]).toEqual([0, 3, ['c0', 'c1']]);
});

test.each([
  [401, /refused a batch \(401 Unauthorized: no\\u001b\[2J\)\. Set its key in OTEL_EXPORTER_OTLP_HEADERS/],
  [302, /refused a batch \(302/],
  [503, /stayed busy/],
])('after status %d it stops, and the next export goes on with nothing lost or doubled', async (code, message) => {
  let isUp = false;
  const collector = await startCollector(
    (number, response) => number > 1 && !isUp && response.writeHead(code, { 'retry-after': '0' }).end('no\x1b[2J'),
  );
  const place = loggedProject(denials(0, 1, 2, 3, DAY));
  expect(await send(place, collector, ['--batch', '2'])).toEqual({
    status: 1,
    stdout: expect.stringContaining('Sent 2'),
    stderr: expect.stringMatching(message),
  });
  isUp = true;
  expect(JSON.parse((await send(place, collector, ['--json'])).stdout)).toMatchObject({ sent: 3, error: null });
  expect(collector.accepted).toEqual(['c0', 'c1', 'c2', 'c3', `c${DAY}`]);
});

test('a collector that never answers leaves the cursor alone', async () => {
  const place = loggedProject(denials(0));
  const { status, stderr } = await send(place, await startCollector(() => true), [], {
    OTEL_EXPORTER_OTLP_TIMEOUT: '200',
  });
  expect([status, stderr, cursorsOf(place)]).toEqual([
    1,
    expect.stringContaining('could not be reached (Request timed out)'),
    [],
  ]);
});

test('a port that speaks something other than HTTP gets a hint', async () => {
  const collector = await startCollector((_number, response) => response.socket.end('not HTTP'));
  expect(await send(loggedProject(denials(0)), collector)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('4317 is for gRPC'),
  });
});

test('killed during a batch, it sends that batch again under the same ids', async () => {
  const collector = await startCollector((number) => number === 2 && running.child.kill('SIGKILL'));
  const place = loggedProject(denials(0, 1, 2));
  const running = startCommand(place, ['export', '--otlp', collector.url, '--batch', '1']);
  await running.ended;
  await send(place, collector);
  expect(collector.accepted).toEqual(['c0', 'c1', 'c2']);
  const [first, lost, again] = collector.requests.map(({ logs }) => attributesOf(logs[0])['log.record.uid']);
  expect([again === lost, again === first]).toEqual([true, false]);
});

test('a torn last line is sent once it is whole', async () => {
  const collector = await startCollector();
  const place = loggedProject(denials(0));
  const line = JSON.stringify(record(1, 'deny'));
  appendFileSync(dayFile(place.stateDir), line.slice(0, 50));
  await send(place, collector);
  expect(collector.accepted).toEqual(['c0']);
  appendFileSync(dayFile(place.stateDir), `${line.slice(50)}\n`);
  await send(place, collector);
  expect(collector.accepted).toEqual(['c0', 'c1']);
});

test('records that the collector rejects from a batch are reported, and not sent again', async () => {
  const collector = await startCollector((_number, response) =>
    response.end('{"partialSuccess":{"rejectedLogRecords":"1","errorMessage":"too old"}}'),
  );
  const place = loggedProject(denials(0, 1));
  expect(await send(place, collector)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/too old[^]*rejected 1 of them/),
  });
  expect((await send(place, collector)).stdout).toContain('Nothing new');
});

test('of two exports at once, the slower stops and leaves the cursor to the other', async () => {
  const place = loggedProject(denials(0, 1, 2));
  const collector = await startCollector(async (number) => void (number === 1 && (await send(place, collector))));
  expect(await send(place, collector, ['--batch', '1'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Another export'),
  });
  expect((await send(place, collector)).stdout).toContain('Nothing new');
  expect(collector.accepted).toEqual(['c0', 'c1', 'c2', 'c0']);
});

test.each(['{"v":1,', '{"v":2,"positions":{}}'])('the cursor %s is refused until --from-start', async (text) => {
  const collector = await startCollector();
  const place = loggedProject(denials(0));
  await send(place, collector);
  writeFileSync(cursorsOf(place)[0], text);
  expect(await send(place, collector)).toMatchObject({ status: 1, stderr: expect.stringContaining('--from-start') });
  expect((await send(place, collector, ['--from-start'])).status).toBe(0);
  expect(collector.accepted).toEqual(['c0', 'c0']);
});

test.each([[[]], [['--otlp', 'not a url']], [['--otlp', 'collector:4318']]])('%j is wrong use', async (args) => {
  expect(await runCommand(loggedProject(), ['export', ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--otlp'),
  });
});
