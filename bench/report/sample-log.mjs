// A made-up audit log with the shape of a real one, the same for the same arguments.
import { appendFileSync, mkdirSync } from 'node:fs';

const DAY_MS = 86_400_000;
const HOSTS = [
  { host: 'cursor', read: 'Read', write: 'Write', shell: 'Shell' },
  { host: 'cursor', read: 'Read', write: 'Write', shell: 'Shell' },
  { host: 'claude', read: 'Read', write: 'Edit', shell: 'Bash' },
  { host: 'claude', read: 'Read', write: 'Edit', shell: 'Bash' },
  { host: 'codex', read: 'Bash', write: 'apply_patch', shell: 'Bash' },
  { host: 'gemini', read: 'read_file', write: 'replace', shell: 'run_shell_command' },
];
const FOLDERS = ['src/editor', 'src/shared/math', 'packages/billing/src', 'packages/viewer/src'];
const NAMES = ['store.ts', 'Toolbar.tsx', 'bounds.ts', 'useSelection.ts', 'format.ts', 'Panel.tsx'];
const COMMANDS = ['npm test', 'npx tsc --noEmit', 'git status --short', 'git diff --stat', 'npm run lint'];

/** Numbers from 0 to 1, by a linear congruential generator. */
const seeded = (state) => () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

function playSession(random, start, log) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const hex = (length) => Array.from({ length }, () => pick('0123456789abcdef')).join('');
  const tools = pick(HOSTS);
  const base = {
    session: [8, 4, 4, 4, 12].map(hex).join('-'),
    host: tools.host,
    gate: null,
    reason: null,
    source: 'agent',
  };
  let at = start;
  const emit = (...records) => {
    const ms = Math.round(31 + 9 * random() + (random() < 0.03 ? 240 * random() : 0));
    for (const record of records) log({ v: 1, time: new Date(at).toISOString(), ...base, ms, ...record });
  };
  const begin = (what) => {
    at += Math.round(2000 + 40_000 * random());
    return { call: `call_${hex(20)}`, input: hex(12), phase: 'before', ...what };
  };
  const pass = (what, remark, afterwards) => {
    const call = begin(what);
    emit(...(remark ? [{ ...call, ...remark }] : []), { ...call, outcome: 'attempt' });
    at += Math.round(80 + 900 * random());
    const exit = what.command ? Number(random() < 0.2) : undefined;
    emit(
      { ...call, phase: 'after', outcome: exit ? 'fail' : 'allow', exit },
      ...(afterwards ? [{ ...call, phase: 'after', ...afterwards }] : []),
    );
  };
  const deny = (what, gate, reason) => emit({ ...begin(what), outcome: 'deny', gate, reason });
  const read = (path) => ({ tool: tools.read, actions: [{ kind: 'read', path, via: 'tool' }] });
  const write = (path) => ({ tool: tools.write, actions: [{ kind: 'write', path, change: 'write' }] });
  const run = (command, [program, ...args] = command.split(' ')) => ({
    tool: tools.shell,
    command,
    actions: [{ kind: 'run', program, args }],
  });
  const anyFile = () => `${pick(FOLDERS)}/${pick(NAMES)}`;

  emit({ call: null, tool: null, phase: 'start', outcome: 'event' });
  const target = anyFile();
  pass(read(target));
  if (random() < 0.6) deny(write(target), 'required-reads', 'deny-required-reads');
  for (const rule of ['.cursorrules', '.cursor/rules/architecture.mdc']) pass(read(rule));
  const fate = random();
  for (let tries = fate < 0.02 ? 6 : Math.floor(2.3 * random()); tries > 0; tries--) {
    deny(write(target), 'preflight-sheet', pick(['deny-no-sheet', 'deny-no-sheet', 'deny-dry', 'deny-card']));
    if (fate > 0.96) return;
    if (fate > 0.92)
      pass(run('node tmp/fix.mjs'), undefined, {
        outcome: 'warn',
        gate: 'preflight-sheet',
        reason: 'changed-past-gate',
        changed: [target],
      });
    pass(write(`.preflight/state/preflight_${base.session}.md`));
  }
  pass(write(target), fate < 0.02 && { outcome: 'unlock', gate: 'preflight-sheet', reason: 'max-deny' });
  for (let steps = 8 + 70 * random(); steps > 0; steps--) {
    const [roll, file] = [random(), anyFile()];
    if (roll < 0.006) deny(run('git commit -am wip'), 'commands', 'deny-command');
    else if (roll < 0.009) deny(write('src/generated/api.ts'), 'read-only', 'deny-read-only');
    else if (roll < 0.018) deny(write(file), 'read-before-edit', 'deny-unread');
    if (roll < 0.6) pass(read(file));
    if (roll < 0.3)
      pass(write(file), random() < 0.02 && { outcome: 'warn', gate: 'duplicates', reason: 'deny-duplicate' });
    if (roll >= 0.6) pass(run(pick(COMMANDS)));
  }
}

function playSwitch(start, log) {
  const base = { v: 1, gate: null, reason: null, source: 'agent', call: null, tool: null };
  const time = (minutes) => new Date(start + minutes * 60_000).toISOString();
  const thrown = { ...base, session: 'cli', host: 'cli', phase: 'switch', by: 'release-bot' };
  log({
    ...thrown,
    time: time(0),
    outcome: 'off',
    reason: 'switch-off',
    note: 'hotfix for the release',
    until: time(60),
  });
  for (let call = 1; call < 24; call++) {
    log({
      ...base,
      time: time(call),
      session: `hotfix-${start % 997}`,
      host: 'cursor',
      call: `c${call}`,
      tool: call % 3 ? 'Read' : 'Write',
      phase: 'before',
      outcome: 'off',
    });
  }
  log({ ...thrown, time: time(25), outcome: 'event', reason: 'switch-on' });
}

/** Writes exactly `records` records, over at most `days` days from `firstDay`. */
export function writeSampleLog(stateDir, { records, days, firstDay = '2026-03-02' }) {
  const random = seeded(7);
  mkdirSync(`${stateDir}/audit`, { recursive: true });
  for (let day = 0, left = records; left > 0; day++) {
    const midnight = Date.parse(firstDay) + day * DAY_MS;
    const weight = day % 7 > 4 ? 0.2 : 1 + 0.6 * random();
    const wanted = day === days - 1 ? left : Math.min(left, (weight * left) / (days - day));
    const today = [];
    const log = (record) => today.push(record);
    if (day % 14 === 9) playSwitch(midnight + 7 * 3_600_000, log);
    while (today.length < wanted) playSession(random, midnight + Math.round((8 + 10 * random()) * 3_600_000), log);
    const lines = today
      .sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
      .slice(0, left)
      .map((record) => `\n${JSON.stringify(record)}\n`);
    appendFileSync(`${stateDir}/audit/${new Date(midnight).toISOString().slice(0, 10)}.jsonl`, lines.join(''));
    left -= lines.length;
  }
}
