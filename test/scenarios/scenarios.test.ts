// One table of scenarios, played against every adapter. Those marked `real` go through the host's registered command and
// the launcher, with a process for each event.
import { describe, expect, test } from 'vitest';
import { agentOf, HOSTS } from '../support/agent.js';
import { numberedLines } from '../support/files.js';
import { createProject, PATIENT_PROCESSES, STANDARD_CONFIG, TRUE_SHEET } from '../support/project.js';

const withGates = (gates, rest = {}) => ({
  ...STANDARD_CONFIG,
  ...rest,
  gates: { ...STANDARD_CONFIG.gates, ...gates },
});
const NO_COMMIT = { commands: { rules: [{ run: ['git commit'], instead: 'Leave the changes staged.' }] } };

const SCENARIOS = [
  {
    name: 'the whole story: told, denied, reads, a false sheet, a true sheet, the edit lands',
    real: true,
    play({ agent, project }) {
      const { context } = agent.start();
      for (const part of ['docs/rules.md', `preflight_${agent.id}.md`, 'DRY:', 'CARD:', 'UI:'])
        expect(context).toContain(part);

      const { reason } = agent.edit('src/a.ts', '1', '2');
      for (const part of ['docs/rules.md', `preflight_${agent.id}.md`, 'DRY:']) expect(reason).toContain(part);
      expect(reason).not.toMatch(/MAX_DENY|HOOKS_OFF/);
      expect(reason.length).toBeLessThan(1200);

      agent.read('docs/rules.md');
      expect(agent.write(agent.sheet, TRUE_SHEET.replace('Bounds', 'Bound')).context).toMatch(
        /does not verify[^]*:: calculateSceneBounds/,
      );
      expect(agent.edit('src/a.ts', '1', '2').reason).not.toContain('docs/rules.md');
      expect(agent.write(agent.sheet, TRUE_SHEET).context).toBe('Your sheet verifies.');
      expect(agent.edit('src/a.ts', '1', '2')).toMatchObject({ denied: false, context: undefined });
      expect(project.read('src/a.ts')).toBe('export const a = 2;\n');
    },
  },
  {
    name: 'with no start event, the first call brings the list; unguarded and ignored files pass',
    setup: { git: true, files: { 'src/.gitignore': 'built/\n' } },
    play({ agent }) {
      expect(agent.write('notes/a.md')).toMatchObject({
        denied: false,
        context: expect.stringContaining('docs/rules.md'),
      });
      expect(agent.write('src/built/a.js')).toMatchObject({ denied: false, context: undefined });
    },
  },
  {
    name: 'a shell write gets the same denial, and the shell can read the rules and write the sheet',
    play({ agent, project }) {
      expect(agent.run("sed -i 's/1/2/' src/a.ts").reason).toBe(agent.write('src/a.ts').reason);
      agent.run('cat docs/rules.md > /dev/null; cat docs/rules.md | wc -l');
      expect(agent.write('src/a.ts').reason).toContain('docs/rules.md');
      agent.run('cat docs/rules.md');
      expect(
        agent.run(`mkdir -p .preflight/state && cat > '${agent.sheet}' <<'EOF'\n${TRUE_SHEET}EOF`).context,
      ).toContain('verifies');
      expect(agent.run("sed -i 's/1/2/' src/a.ts").denied).toBe(false);
      expect(project.read('src/a.ts')).toContain('2');
    },
  },
  {
    name: 'a failed command earns no read',
    play({ agent }) {
      agent.run('false && cat docs/rules.md');
      expect(agent.write('src/a.ts').reason).toContain('docs/rules.md');
    },
  },
  {
    name: 'ranges add up to a whole read',
    except: ['cursor'],
    setup: { files: { 'docs/rules.md': numberedLines(30) } },
    play({ agent }) {
      agent.write(agent.sheet, TRUE_SHEET);
      agent.read('docs/rules.md', { from: 1, to: 10 });
      agent.read('docs/rules.md', { from: 21, to: 30 });
      expect(agent.write('src/a.ts').reason).toContain('lines 11-20');
      agent.read('docs/rules.md', { from: 11, to: 20 });
      expect(agent.write('src/a.ts').denied).toBe(false);
    },
  },
  {
    name: 'a compaction asks for the reads again, says why, and keeps the sheet',
    play({ agent }) {
      agent.comply();
      agent.compact();
      const { reason } = agent.write('src/a.ts');
      expect(reason).toMatch(/compacted[^]*docs\/rules\.md/);
      expect(reason).not.toContain('sheet');
      agent.read('docs/rules.md');
      expect(agent.write('src/a.ts').denied).toBe(false);
    },
  },
  {
    name: "a subagent does its own reading, and relies on its parent's sheet",
    except: ['cursor', 'gemini'],
    play({ agent }) {
      agent.comply();
      const helper = agent.spawn();
      expect(helper.start().context).toMatch(/^[^:]*:\n- docs\/rules\.md$/);
      expect(helper.write('src/a.ts').reason).not.toContain('sheet');
      helper.read('docs/rules.md');
      expect(helper.write('src/a.ts').denied).toBe(false);
    },
  },
  {
    name: 'a subagent can pass with a sheet of its own',
    play({ agent }) {
      const helper = agent.spawn();
      expect(helper.write('src/a.ts').reason).toContain(`preflight_${helper.id}.md`);
      helper.comply();
      expect(helper.write('src/a.ts').denied).toBe(false);
    },
  },
  {
    name: 'MAX_DENY releases a procedural gate for good, tells the person, and never releases a prohibition',
    setup: { config: withGates(NO_COMMIT, { maxDeny: 2 }) },
    play({ agent, project }) {
      const attempts = [1, 2, 3, 4].map(() => agent.ask({ kind: 'write', path: 'src/a.ts' }));
      expect(attempts.map(({ denied }) => denied)).toEqual([true, true, false, false]);
      expect(attempts.map(({ notice }) => /released/.test(notice))).toEqual([false, false, true, false]);
      expect(project.log('--outcome', 'unlock').map(({ gate }) => gate)).toEqual(['required-reads', 'preflight-sheet']);
      for (let i = 0; i < 3; i++)
        expect(agent.ask({ kind: 'run', command: 'git commit -m x' }).reason).toContain('Leave the changes staged.');
    },
  },
  {
    name: "reading the target between attempts, as Cursor does by itself, doesn't put off MAX_DENY",
    setup: { config: withGates({}, { maxDeny: 2 }) },
    play({ agent }) {
      const attempt = () => (agent.read('src/a.ts'), agent.write('src/a.ts').denied);
      expect([attempt(), attempt(), attempt()]).toEqual([true, true, false]);
    },
  },
  {
    name: 'warn mode passes the call, tells the agent and logs it',
    setup: { config: { gates: { 'required-reads': { files: ['docs/rules.md'], mode: 'warn' } } } },
    play({ agent, project }) {
      expect(agent.write('src/a.ts')).toMatchObject({
        denied: false,
        context: expect.stringMatching(/^Warning[^]*docs\/rules\.md/),
      });
      expect(project.log('--outcome', 'warn')).toMatchObject([
        { gate: 'required-reads', host: agent.host, session: agent.id, source: 'agent' },
      ]);
    },
  },
  {
    name: 'HOOKS_OFF passes everything, even under a broken config, and the agent cannot throw it',
    real: true,
    play({ agent, project }) {
      expect(agent.write('.preflight/HOOKS_OFF', '').reason).not.toContain('HOOKS_OFF');
      expect(agent.ask({ kind: 'run', command: 'npx preflight off' }).denied).toBe(true);
      project.write({ '.preflight/HOOKS_OFF': '', 'preflight.config.json': '{' });
      expect(agent.ask({ kind: 'write', path: 'src/a.ts' })).toMatchObject({ denied: false, notice: undefined });
      expect(project.log('--outcome', 'off')).toMatchObject([{ host: agent.host, session: agent.id }]);
    },
  },
  {
    name: 'an edit needs a read of its file, unless the agent made the file',
    setup: { config: { gates: { 'read-before-edit': {} } } },
    play({ agent }) {
      for (let i = 0; i < 2; i++) expect(agent.edit('src/a.ts', '1', '2').reason).toContain('Read src/a.ts');
      agent.read('src/a.ts');
      expect(
        [agent.edit('src/a.ts', '1', '2'), agent.write('src/new.ts'), agent.edit('src/new.ts', '1', '2')].map(
          ({ denied }) => denied,
        ),
      ).toEqual([false, false, false]);
    },
  },
  {
    name: "a script's change to a guarded file is logged afterwards, and the agent is told",
    setup: {
      git: true,
      files: {
        'tmp/fix.mjs':
          "import fs from 'node:fs'; fs.writeFileSync('src/a.ts', 'changed'); fs.writeFileSync('tmp/out', '');",
      },
    },
    play({ agent, project }) {
      project.write({ 'src/earlier.ts': "a person's work" });
      agent.start();
      expect(agent.run('node tmp/fix.mjs')).toMatchObject({
        denied: false,
        context: expect.stringMatching(/while a gate was closed: src\/a\.ts\. /),
      });
      agent.comply();
      expect(agent.run('node tmp/fix.mjs').context).toBeUndefined();
      expect(project.log('--outcome', 'warn')).toMatchObject([{ reason: 'changed-past-gate', changed: ['src/a.ts'] }]);
    },
  },
  {
    name: 'a rewritten command runs, and is judged afterwards as the original',
    real: true,
    setup: { config: withGates({ heredoc: { maxChars: 100 } }) },
    play({ agent }) {
      const { command, context } = agent.run(`cat > '${agent.sheet}' <<'EOF'\n${TRUE_SHEET}${'notes\n'.repeat(30)}EOF`);
      expect(command).toMatch(/^source '/);
      expect(context).toContain('Your sheet verifies.');
    },
  },
];

describe.each(HOSTS)('%s', (host) => {
  for (const { name, setup, real, play, except = [] } of SCENARIOS) {
    if (except.includes(host)) continue;
    test(name, () => {
      const project = createProject({ ...setup, hosts: [host], prefix: 'my 프로젝트 ' });
      play({ project, agent: agentOf(project, host, { env: real && PATIENT_PROCESSES }) });
    });
  }
});
