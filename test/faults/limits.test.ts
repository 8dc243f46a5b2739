// Each limit of the design, just under and just over. The heap is capped, and so is the time.
import { expect, test } from 'vitest';
import { createProject, PATIENT_PROCESSES, STANDARD_FILES, TRUE_SHEET } from '../support/project.js';
import { claudeBefore, CONFIG, startHook } from './support.js';

const [KIB, MIB] = [1024, 1024 * 1024];
// Far above the 5 s that a hook has, so that only a hang fails here. Speed is for the benchmarks.
const KILL_AFTER_MS = 100_000;

async function reasonFor(project, payload, nodeFlags = ['--max-old-space-size=400']) {
  const { child, ended } = startHook(project, { nodeFlags });
  const timer = setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS);
  child.stdin.end(typeof payload === 'string' ? payload : JSON.stringify(payload));
  const { status, stdout } = await ended;
  clearTimeout(timer);
  expect(status).toBe(0);
  const reply = JSON.parse(stdout);
  expect(reply.systemMessage).toBeUndefined();
  return reply.hookSpecificOutput?.permissionDecisionReason;
}

/** Node's flags for a process in which `code` makes allocations fail. */
function failing(project, code) {
  const fail = "const fail = () => { throw new RangeError('Array buffer allocation failed'); };";
  project.write({ 'fail.cjs': `${fail}\n${code}` });
  return ['--require', project.path('fail.cjs')];
}

const padded = (text, filler, size) =>
  text +
  filler.repeat(Math.floor((size - text.length) / filler.length)) +
  ' '.repeat((size - text.length) % filler.length);

test.each([
  ['the sheet', '.preflight/state/preflight_s.md', TRUE_SHEET, 'A note.\n', 64 * KIB, '64 KiB'],
  [
    'a source file for DRY',
    'src/math.ts',
    STANDARD_FILES['src/math.ts'],
    'export function more(a: number, b: string) {\n  return { a, b, sum: a + b.length };\n}\n',
    2 * MIB,
    '2 MiB',
  ],
  [
    'the hub',
    'PRODUCT_TOOLS_AGENT_HUB.md',
    '## C3. Scene bounds\n',
    `\n## Another card\n\n${'Some text about it. '.repeat(10)}\n`,
    8 * MIB,
    '8 MiB',
  ],
  ['a hub of blank lines', 'PRODUCT_TOOLS_AGENT_HUB.md', '## C3. Scene bounds\n', '\n', 8 * MIB, '8 MiB'],
])('%s', async (_, file, text, filler, limit, named) => {
  const reasonAt = (size) => {
    const project = createProject({
      config: { gates: { 'preflight-sheet': {} } },
      files: { '.preflight/state/preflight_s.md': TRUE_SHEET, [file]: padded(text, filler, size) },
      env: PATIENT_PROCESSES,
    });
    return reasonFor(project, claudeBefore(project, { kind: 'write', path: project.path('src/a.ts'), content: '' }));
  };
  expect(await reasonAt(limit)).toBeUndefined();
  expect(await reasonAt(limit + 1)).toContain(named);
});

test('the payload', async () => {
  const project = createProject({ config: CONFIG, env: PATIENT_PROCESSES });
  const empty = JSON.stringify(claudeBefore(project, { kind: 'write', path: project.path('notes.md'), content: '@' }));
  const ofSize = (size) => empty.replace('@', () => 'x'.repeat(size - empty.length + 1));
  expect(await reasonFor(project, ofSize(64 * MIB))).toBeUndefined();
  expect(await reasonFor(project, ofSize(64 * MIB + 1))).toContain('64 MiB');
});

test.each([
  ['the heap is too small', () => ['--max-old-space-size=32']],
  [
    'its buffers cannot be joined',
    (project) =>
      failing(
        project,
        'const { concat } = Buffer; Buffer.concat = (list) => (list.length > 100 ? fail() : concat(list));',
      ),
  ],
  [
    'no more of it can be read',
    (project) =>
      failing(project, 'let left = 20; Buffer.allocUnsafeSlow = (n) => (left-- ? Buffer.alloc(n) : fail());'),
  ],
])('a payload that memory cannot hold is denied and logged: %s', async (_, flagsFor) => {
  const project = createProject({ config: CONFIG, env: PATIENT_PROCESSES });
  const step = { kind: 'write', path: project.path('src/a.ts'), content: 'é'.repeat(12 * MIB) };
  expect(await reasonFor(project, claudeBefore(project, step), flagsFor(project))).toContain('memory');
  expect(project.log()).toMatchObject([{ outcome: 'deny', reason: 'payload-too-large' }]);
});

test.each([
  ["a command's size", (size) => `${padded("cat > notes.md <<'EOF'\n", 'text\n', size - 4)}\nEOF`, MIB, '1 MiB'],
  ["a command's depth", (depth) => `${'echo $('.repeat(depth)}ls${')'.repeat(depth)}`, 64, '64'],
])('%s', async (_, commandOf, limit, named) => {
  const project = createProject({ config: CONFIG, env: PATIENT_PROCESSES });
  const reasonAt = (size) => reasonFor(project, claudeBefore(project, { kind: 'run', command: commandOf(size) }));
  expect(await reasonAt(limit)).toBeUndefined();
  expect(await reasonAt(limit + 1)).toContain(named);
});
