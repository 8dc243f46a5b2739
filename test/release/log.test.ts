// The commands that read the stored audit log.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { HOST_FILES, jsonLines, storedProject } from './stored-project.js';

const AUDIT = '.preflight/state/audit';
const EXPORTED = 89;

const project = storedProject();
const records = jsonLines(project.read(`${AUDIT}/2026-12-25.jsonl`));

test('log shows every record with all that it holds', async () => {
  expect(records).toHaveLength(100);
  expect(await project.json('log', ['log', '--all'])).toMatchObject(records);
});

test('report gives the figures that the release gave', async () => {
  expect(await project.json('report', ['report'])).toMatchObject({
    skippedLines: 0,
    sessions: 12,
    calls: 48,
    denials: 12,
    endings: { complied: 1, changedCourse: 5, released: 3, gotPast: 0, noFurther: 3 },
    releases: { count: 2 },
    gotPast: { script: { count: 0 }, release: { count: 1 }, warnMode: { count: 1 } },
    off: { periods: 1, calls: 1, latest: [{ by: 'dev', note: 'release day' }] },
  });
});

test('report --route accepts the receipt in the stored review report', async () => {
  const route = await project.json('report --route', ['report', '--route', '--session', 'reviewer']);
  expect(route).toMatchObject({ verdict: 'followed', reviews: [{ report: 'review/report.json' }] });
});

test('replay finds just the calls that another policy would judge differently', async () => {
  const config = project.read('preflight.config.json');
  project.write('other.json', config.replace('"maxDeny": 3', '"maxDeny": 1').replace('"git commit"', '"grep"'));
  expect(await project.json('replay', ['replay', '--config', 'other.json'], 1)).toMatchObject({
    calls: 49,
    skippedLines: 0,
    byChange: [
      { was: 'deny', now: 'released', calls: 3 },
      { was: 'pass', now: 'deny', gates: ['commands'], calls: 1 },
    ],
  });
});

test("status shows the hosts and each session's progress", async () => {
  const { problems, hosts, sessions } = await project.json('status', ['status', '--since', '2026-01-01']);
  expect(problems).toEqual([]);
  for (const host of Object.keys(HOST_FILES))
    expect(hosts).toContainEqual(expect.objectContaining({ host, state: 'registered' }));
  const progress = (id) =>
    sessions.find(({ session }) => session === id).gates.find(({ gate }) => gate === 'required-reads');
  expect(progress('stuck')).toMatchObject({ denials: 2, released: false });
  expect(progress('released')).toMatchObject({ denials: 3, released: true });
  expect(progress('compacted').waitsFor).toContain('AGENTS.md');
  expect(progress('long')?.waitsFor).toBeFalsy();
});

test('export goes on from the stored cursor', async () => {
  const sent = [];
  const collector = createServer(async (request, response) => {
    const { resourceLogs } = await json(request);
    sent.push(...resourceLogs.flatMap(({ scopeLogs }) => scopeLogs.flatMap(({ logRecords }) => logRecords)));
    response.setHeader('content-type', 'application/json').end('{}');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => collector.close());
  await once(collector, 'listening');
  const url = `http://127.0.0.1:${collector.address().port}/v1/logs`;

  // A cursor is named after its collector, which has another port each time.
  const cursorOf = (address) =>
    `${AUDIT}/export-${createHash('sha256').update(address).digest('hex').slice(0, 16)}.json`;
  const storedUrl = 'http://127.0.0.1:36681/v1/logs';
  project.write(cursorOf(storedUrl), project.read(cursorOf(storedUrl)).replace(storedUrl, url));
  renameSync(project.path(cursorOf(storedUrl)), project.path(cursorOf(url)));

  const rest = records.slice(EXPORTED);
  expect(await project.json('export', ['export', '--otlp', url])).toMatchObject({ sent: rest.length, error: null });
  const attribute = ({ attributes }, name) => attributes.find(({ key }) => key === name).value.stringValue;
  expect(sent.map((record) => [attribute(record, 'session.id'), attribute(record, 'event.name')])).toEqual(
    rest.map(({ session, outcome }) => [session, `preflight.${outcome}`]),
  );
});
