// Asks the built hook and `preflight find`, each as a process of its own.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cli, PACKAGE_ROOT, run } from '../scale/cases.mjs';

const dryLines = (text) => [...text.matchAll(/DRY: (.+? :: \S+)/g)].map(([, claim]) => claim);

/** Turns on the `reuse` gate alone, and builds the index. */
export function setUp(root, home, sensitivity) {
  const repo = {
    root,
    env: { PATH: process.env.PATH, HOME: home, CLAUDE_PROJECT_DIR: root, PREFLIGHT_BACKGROUND_INDEX: '0' },
  };
  const gates = { reuse: { when: 'write', sensitivity } };
  writeFileSync(join(root, 'preflight.config.json'), JSON.stringify({ version: 1, paths: ['**'], gates }));
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(PACKAGE_ROOT, join(root, 'node_modules/preflight-gate'), 'junction');
  const { ms, stdout } = run(repo, cli('index', '--json'));
  run(repo, cli('init', '--host', 'claude'));
  return { ...repo, index: { ...JSON.parse(stdout), ms } };
}

/** Undefined removes the file. */
export function put(root, file, text) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  if (text === undefined) rmSync(join(root, file), { force: true });
  else writeFileSync(join(root, file), text);
}

function wasCutShort(root) {
  const folder = join(root, '.preflight/state/audit');
  const log = readFileSync(
    join(
      folder,
      readdirSync(folder)
        .filter((name) => name.endsWith('.jsonl'))
        .sort()
        .at(-1),
    ),
    'utf8',
  );
  return JSON.parse(log.trimEnd().split('\n').at(-1)).cutShort !== undefined;
}

/** The functions that the hook names when Claude Code writes `after` over `before`, in a new session. Bare Node is timed beside it. */
export function namedByHook(repo, file, { onDisk, before, after }) {
  const input = JSON.stringify({
    session_id: randomUUID(),
    transcript_path: '/t.jsonl',
    cwd: repo.root,
    hook_event_name: 'PreToolUse',
    tool_use_id: randomUUID(),
    tool_name: 'Write',
    tool_input: { file_path: join(repo.root, file), content: after },
  });
  put(repo.root, file, before);
  const { stdout, ms } = run(repo, { args: [join(repo.root, '.preflight/hook.cjs'), 'claude'], input });
  put(repo.root, file, onDisk);
  const { permissionDecisionReason = '', additionalContext = '' } = JSON.parse(stdout).hookSpecificOutput ?? {};
  return {
    named: dryLines(`${permissionDecisionReason}\n${additionalContext}`),
    isCutShort: wasCutShort(repo.root),
    ms,
    bareMs: run(repo, { args: ['-e', ''] }).ms,
  };
}

export const firstFive = (repo, query) =>
  dryLines(run(repo, { ...cli('find', query, '--limit', '5'), statuses: [0, 1] }).stdout);
