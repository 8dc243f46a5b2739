import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { joinPath, parentFolder, statOf } from '../../base/paths.js';
import { loadPolicy } from '../../engine/policy/load-policy.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import { builtIns } from '../../hosts/built-ins.js';
import { adapters, HOST_NAMES } from '../../hosts/index.js';
import { copiedPrograms } from '../../hosts/settings/registration.js';
import { auditFolder } from '../../state/audit-record.js';
import { rewriteFile } from '../../state/lock.lazy.js';
import { sharedLog } from '../../state/shared-log.js';
import { defineCommand, JSON_FLAG, type ExitCode } from '../command.js';
import { paint, plain, print, printJson } from '../output/terminal.js';
import { requireSource, USER_FLAG } from '../project/project.js';
import { commandFor, hostSetups, isRegistered, shownPath, type HostSetup } from '../project/registrations.js';
import { settingsAt } from '../../hosts/settings/settings-file.js';
import { logSwitch } from '../project/switch-log.js';
import { withoutOurEntries } from './disable/entries.js';

interface Change {
  file: string;
  effect: 'removed' | 'updated' | 'kept';
  role: string;
}

/** Nothing of the person's is left in it, not even a comment. */
const isSpent = (text: string): boolean => /^\{("version":\d+,?|"hooks":\{\},?)*\}$/.test(text.replace(/\s/g, ''));

async function unregister({ path, file, host, text = '' }: HostSetup, dryRun: boolean): Promise<Change> {
  let rest = withoutOurEntries(text);
  if (!dryRun) await rewriteFile(path, (current = '') => (rest = withoutOurEntries(current)));
  if (!isSpent(rest)) return { file, effect: 'updated', role: `without our hooks for ${host}` };
  if (!dryRun) rmSync(path);
  const folder = parentFolder(path);
  if (!dryRun && statOf(folder, lstatSync)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
  return { file, effect: 'removed', role: `held only our hooks for ${host}` };
}

/** The files with a team's own hook that calls the launcher, which would fail without it. */
function otherCallers(source: PolicySource, setups: HostSetup[]): string[] {
  const local = source.scope === 'project' ? Object.values(adapters).flatMap(({ files }) => files.local ?? []) : [];
  return [
    ...setups.map(({ file, text = '' }) => ({ file, text: withoutOurEntries(text) })),
    ...local.map((file) => ({ file, text: settingsAt(joinPath(source.root, file)).text ?? '' })),
  ].flatMap(({ file, text }) => (/preflight[\\/]+hook\.cjs/.test(text) ? file : []));
}

async function keptFiles(source: PolicySource): Promise<Change[]> {
  const { hubs, stateDir } = await loadPolicy(source, { builtIns, runPlugins: false });
  return [
    { path: source.configFile, role: 'the policy' },
    ...hubs.map((hub) => ({ path: joinPath(source.root, hub), role: 'the hub' })),
    { path: auditFolder(sharedLog(stateDir).stateDir), role: 'the log' },
  ].flatMap(({ path, role }) => (existsSync(path) ? [{ file: shownPath(source, path), effect: 'kept', role }] : []));
}

function nextSteps(source: PolicySource): string[] {
  const inProject = [
    'Commit the change. Other clones and worktrees keep their hooks until they have it.',
    'Remove preflight-gate from devDependencies, unless CI runs `preflight verify`.',
    'Personal hooks (`preflight uninstall --user`) and the Claude Code plugin are separate, and still apply the policy.',
  ];
  return ['Restart running agents, which may still call the hooks.', ...(source.scope === 'project' ? inProject : [])];
}

export default defineCommand({
  summary: 'Remove the hook entries and the launcher. The policy, the hub and the log stay.',
  flags: { 'dry-run': { help: 'show what would change, and change nothing' }, ...USER_FLAG, ...JSON_FLAG },
  async run(flags): Promise<ExitCode> {
    const [source, dryRun] = [requireSource(flags), flags['dry-run'] === true];
    const setups = hostSetups(source);
    // A broken file that doesn't name the launcher is none of our business.
    const broken = setups.find(({ fault, text }) => fault && (text?.includes('hook.cjs') ?? true));
    if (broken) throw new Error(`Nothing was changed: ${broken.file}${broken.fault}. Repair it and try again.`);
    const callers = otherCallers(
      source,
      setups.filter(({ fault }) => !fault),
    );
    const changes: Change[] = [];
    for (const setup of setups.filter(isRegistered)) changes.push(await unregister(setup, dryRun));
    if (changes.length > 0 && !dryRun) await logSwitch(source, 'hooks-disabled', { note: 'uninstalled' });
    // This may be running from the personal copy of the package, so all that loads code comes before its removal.
    const kept = await keptFiles(source);
    const programs = [
      ...copiedPrograms(source, HOST_NAMES),
      ...(source.scope === 'user'
        ? [{ path: `${source.folder}/node_modules/preflight-gate`, role: 'the package' }]
        : []),
    ];
    for (const { path, role } of programs.filter((each) => existsSync(each.path))) {
      const file = shownPath(source, path);
      if (callers.length > 0)
        kept.push({ file, effect: 'kept', role: `${role}, which ${callers.join(', ')} still calls` });
      else changes.push({ file, effect: 'removed', role });
      if (callers.length === 0 && !dryRun) rmSync(path, { recursive: true });
    }

    const next = changes.length > 0 ? nextSteps(source) : [];
    if (flags.json) printJson({ root: source.root, dryRun, changes, kept, next });
    else {
      if (changes.length === 0) print('No hooks of ours are installed.');
      else if (dryRun) print('Dry run: nothing is written. uninstall would leave these files as shown.');
      for (const { file, effect, role } of [...changes, ...kept])
        print(`  ${effect.padEnd(7)} ${plain(file)}  ${paint('dim', `(${plain(role)})`)}`);
      print(`\nThe policy, the hub and the log are kept, and ${commandFor(source, 'init')} brings the hooks back.`);
      next.forEach((step, index) => print(`  ${index + 1}. ${step}`));
    }
    return 0;
  },
});
