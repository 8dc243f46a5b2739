// Whole-process time of the registered hook, interleaved with bare Node and cc-safety-net.
// Usage: npm run bench -- [rounds] [text that a case's name must hold]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { addPackages } from './hook/many-packages.mjs';
import { CITED, PACKAGE_ROOT, RULES, Workspace } from './hook/workspace.mjs';
import { median } from './median.mjs';

const [rounds, filter] = [Number(process.argv[2] ?? 60), new RegExp(process.argv[3] ?? '')];
const WARM_UP_ROUNDS = 3;
/** A case that takes longer runs in every tenth round only. */
const SLOW_MS = 200;
const LONG_SESSION_CALLS = 10_000;
const SHELL_LINE = 'git status --short && npm test 2>&1 | tail -20';
const PARSED_LINE = 'for f in packages/editor/src/*.ts; do wc -l "$f"; done';
const ENDLESS_LINE = 'for a in {1..999}; do for b in {1..999}; do touch src/$a$b.ts; done; done';
const SWEEP = "sed -i 's/owner/team/' packages/*/src/*.ts";
const SIZES = [200, 2000];
const DOCTOR_RUNS = 3;
const COMMANDS = { commands: { rules: [{ run: ['git commit', 'svn commit'], instead: 'Leave the changes staged.' }] } };

const scratch = mkdtempSync(join(tmpdir(), 'preflight-bench-'));
const home = join(scratch, 'home');
mkdirSync(home);

function workspace(name, gates, packages) {
  const space = new Workspace(join(scratch, name), home);
  space.addGates({ ...COMMANDS, ...gates });
  space.comply('ready', packages ? [addPackages(space, packages)] : []);
  return space;
}

/** A third each of reads, edits and commands, before and after, over 3,334 different files. */
function playLongSession(space) {
  space.comply('long');
  const payloads = [];
  for (let call = 0; call < LONG_SESSION_CALLS; call++) {
    const file = `packages/editor/src/generated/module-${Math.floor(call / 3)}.ts`;
    if (call % 3 === 0) space.write(file, 'export const margin = 1.2;\n');
    const make = [
      (event) => space.readCall('long', event, file),
      (event) => space.edit('long', event, file),
      (event) => space.shell('long', `npm test -- ${file}`, event),
    ][call % 3];
    const before = make('PreToolUse');
    payloads.push(
      before,
      JSON.stringify({ ...JSON.parse(make('PostToolUse')), tool_use_id: JSON.parse(before).tool_use_id }),
    );
  }
  writeFileSync(join(scratch, 'payloads'), payloads.join('\n'));
  execFileSync(process.execPath, [join(import.meta.dirname, 'hook/long-session.mjs'), join(scratch, 'payloads')], {
    cwd: space.root,
    env: space.env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

function benchCases() {
  const main = workspace('main');
  const off = { mode: 'off' };
  const gatesOff = workspace('gates-off', {
    duplicates: off,
    'read-only': off,
    'read-guard': off,
    heredoc: off,
    redirect: { ...off, rules: [] },
    frontmatter: { ...off, rules: [] },
  });
  const switchedOff = workspace('switched-off');
  switchedOff.preflight('off');
  const large = SIZES.map((size) => ({ size, space: workspace(`size-${size}`, {}, size) }));
  main.comply('idle');
  const longName = `passing write, call ${LONG_SESSION_CALLS} of a session`;
  if (filter.test(longName)) playLongSession(main);

  const fresh = () => `new-${main.calls++}`;
  const firstCheck = (session) => {
    for (const file of CITED) main.send(main.readCall(session, 'PostToolUse', file));
    main.writeSheet(session);
    return main.event(session, 'PostToolUse', {
      tool_name: 'Write',
      tool_input: { file_path: join(main.root, `.preflight/state/preflight_${session}.md`), content: '' },
    });
  };
  const stop = (session) => main.event(session, 'Stop', { stop_hook_active: false });
  for (const session of ['turns', 'idle']) main.comply(session);
  const afterCall = (before) => {
    main.send(before);
    return JSON.stringify({ ...JSON.parse(before), hook_event_name: 'PostToolUse', tool_response: { stdout: '' } });
  };
  const hook = (name, input, expected = /^\{\}/, space = main) => ({
    name,
    space,
    input,
    expected,
    argv: ['sh', '-c', space.command],
  });
  const rival = `node "${join(PACKAGE_ROOT, 'node_modules/cc-safety-net/dist/bin/cc-safety-net.js')}" hook --coding-cli`;
  return [
    { name: 'node -e ""', space: main, input: () => '', expected: /^$/, argv: ['sh', '-c', 'node -e ""'] },
    ...[
      {
        name: 'the same, started without a shell',
        space: main,
        input: () => '',
        expected: /^$/,
        argv: ['node', '-e', ''],
      },
      hook('passing write', () => main.edit('ready')),
      hook('passing shell call', () => main.shell('ready', SHELL_LINE)),
      hook('passing shell call that needs the parser', () => main.shell('ready', PARSED_LINE)),
      hook('passing write, post event', () => afterCall(main.edit('ready'))),
      hook('passing shell call, post event', () => afterCall(main.shell('ready', SHELL_LINE))),
      hook("a turn's first script", () => (main.send(stop('turns')), main.shell('turns', SHELL_LINE))),
      hook('end of a turn that changed nothing', () => stop('idle')),
      hook('read', () => main.readCall('ready', 'PreToolUse', RULES[0])),
      hook('read, post event', () => main.readCall('ready', 'PostToolUse', RULES[0])),
      ...large.flatMap(({ size, space }) => [
        hook(`passing write, ${size} overrides and rule files`, () => space.edit('ready'), /^\{\}/, space),
        hook(
          `denial of sed over ${size} packages && git commit`,
          () => space.shell(fresh(), `${SWEEP} && git commit`),
          /Leave the changes staged/,
          space,
        ),
        hook(`denial of the sed alone, ${size} packages`, () => space.shell(fresh(), SWEEP), /read these files/, space),
      ]),
      hook('denial', () => main.edit(fresh()), /"deny"/),
      hook(
        'refusal of 400 KB of unclosed "$(',
        () => main.shell('ready', `echo ${'"$('.repeat(133_334)}`),
        /too large/,
      ),
      hook('refusal of a loop past the step limit', () => main.shell('ready', ENDLESS_LINE), /too large/),
      hook('first sheet check, 500 lines', () => firstCheck(fresh()), /sheet verifies/),
      hook('session start', () => main.event(fresh(), 'SessionStart', { source: 'startup' }), /AGENTS\.md/),
      hook('HOOKS_OFF', () => switchedOff.edit('unread'), /^\{\}/, switchedOff),
      hook(longName, () => main.edit('long')),
      hook('passing write, six more gates set to off', () => gatesOff.edit('ready'), /^\{\}/, gatesOff),
      {
        ...hook('cc-safety-net, the same shell call', () => main.shell('ready', SHELL_LINE), /^$/),
        argv: ['sh', '-c', rival],
      },
    ].filter(({ name }) => filter.test(name)),
  ];
}

function runOnce({ name, space, input, expected, argv: [program, ...args] }, env) {
  const options = { cwd: space.root, env: { ...space.env, ...env }, input: input(), encoding: 'utf8' };
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(program, args, options);
  const ms = performance.now() - start;
  if (status !== 0 || !expected.test(stdout))
    throw new Error(`${name}: exit ${status}, unexpected reply ${stdout}${stderr}`);
  return ms;
}

/** A run of its own, since the probe that reports it takes time. */
function peakMegabytes(benchCase) {
  const [probe, report] = [join(scratch, 'peak.cjs'), join(scratch, 'peak')];
  // Linux's maxRSS starts from the parent's, so it is read from /proc where that exists.
  writeFileSync(
    probe,
    `const fs = require('fs');
    const peak = () => (fs.existsSync('/proc/self/status') ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1] : process.resourceUsage().maxRSS);
    const exit = process.reallyExit;
    const save = () => fs.writeFileSync(${JSON.stringify(report)}, String(peak()));
    process.on('exit', save);
    process.reallyExit = (code) => (save(), exit(code));`,
  );
  runOnce(benchCase, { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` });
  return Number(readFileSync(report, 'utf8')) / 1024;
}

try {
  const cases = benchCases().map((benchCase) => ({ ...benchCase, times: [] }));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    // A new order each round, so that no case always follows a heavy one.
    for (const { benchCase } of cases
      .map((item) => ({ benchCase: item, order: Math.random() }))
      .sort((a, b) => a.order - b.order)) {
      if (round > 0 && round % 10 !== 0 && median(benchCase.times) > SLOW_MS) continue;
      const ms = runOnce(benchCase);
      if (round >= 0) benchCase.times.push(ms);
    }
  }
  const bare = median(cases[0].times);
  console.log(
    `Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, median of ${rounds} interleaved rounds\n`,
  );
  console.log('| Case | Wall time | Against bare Node | Peak memory |\n|---|---|---|---|');
  for (const benchCase of cases) {
    const ms = median(benchCase.times);
    console.log(
      `| ${benchCase.name} | ${ms.toFixed(1)} ms | ${(ms / bare).toFixed(2)} | ${peakMegabytes(benchCase).toFixed(0)} MB |`,
    );
  }
  if (filter.test('doctor')) {
    const space = workspace('doctor', {}, SIZES.at(-1));
    const times = Array.from({ length: DOCTOR_RUNS }, () => {
      const start = performance.now();
      space.preflight('doctor');
      return performance.now() - start;
    });
    console.log(`\ndoctor, ${SIZES.at(-1)} overrides and rule files: ${(median(times) / 1000).toFixed(1)} s`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
