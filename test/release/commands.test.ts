// The commands that open the other stored files.
import { expect, test } from 'vitest';
import { HOST_FILES, storedProject } from './stored-project.js';

const project = storedProject();

test('restore brings back every registration from its backup, byte for byte', async () => {
  const disabled = storedProject({ disabled: true });
  const { restored } = await disabled.json('restore', ['restore']);
  expect(restored).toHaveLength(5);
  for (const file of Object.values(HOST_FILES)) expect(disabled.read(file)).toBe(project.read(file));
});

test('doctor finds no failure, and gets through the stored launcher', async () => {
  // Playing a host takes seconds, and sessions.test.ts runs the registrations of all five.
  const oneHost = storedProject();
  await oneHost.json('disable', ['disable', '--host', 'cursor,codex,gemini,copilot']);
  const { ok, proofs } = await oneHost.json('doctor', ['doctor']);
  expect(ok).toBe(true);
  expect(proofs).toContainEqual(expect.objectContaining({ host: 'claude' }));
});

test('check verifies a stored sheet', async () => {
  expect(await project.json('check', ['check', '.preflight/state/preflight_done.md'])).toMatchObject({
    verifies: true,
    problems: [],
  });
});

test('review gives the findings of the stored report, and may replace it', async () => {
  const { receipt, ...stored } = JSON.parse(project.read('review/report.json'));
  const args = ['review', stored.document, '--require', stored.required.join(), '--out', 'review/report.json'];
  const report = await project.json('review', args, 1);
  expect(report).toMatchObject({ ...stored, receipt: { program: receipt.program, sha256: receipt.sha256 } });
  expect(JSON.parse(project.read('review/report.json'))).toEqual(report);
});

test('with the stored search index in place, find sees old and new code, and index goes on', async () => {
  project.write('packages/editor/src/camera.ts', 'export function snapToGridLine(x: number) {\n  return x;\n}\n');
  const { functions } = await project.json('find', ['find', 'snapToGrid']);
  expect(functions.map(({ dry }) => dry)).toEqual([
    'DRY: packages/scene/src/grid.ts :: snapToGrid',
    'DRY: packages/editor/src/camera.ts :: snapToGridLine',
  ]);
  expect((await project.json('index', ['index'])).indexed).toBeGreaterThanOrEqual(5);
});

test('probe shows a denial and a warning', async () => {
  const probe = (name, file) => project.json(name, ['probe', 'write', file, '--host', 'claude']);
  expect((await probe('probe, denied', 'packages/editor/src/new.ts')).verdict).toBe('deny');
  expect((await probe('probe, warned', 'packages/sandbox/new.ts')).advice).toContain('AGENTS.md');
});

test("the stored launcher obeys today's switch", async () => {
  await project.json('off', ['off', '--for', '30m', '--reason', 'upgrade']);
  expect((await project.json('status, off', ['status'])).switch.reason).toBe('upgrade');
  expect((await project.json('probe, off', ['probe', 'shell', 'git commit'], 1)).unjudged).toBeTruthy();
  expect((await project.json('on', ['on'])).off).toBe(false);
});

test('init would keep the stored policy', async () => {
  const { changes, problems } = await project.json('init', ['init', '--dry-run']);
  expect(problems).toEqual([]);
  expect(changes).toContainEqual(expect.objectContaining({ file: 'preflight.config.json', effect: 'unchanged' }));
});
