import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { builtIns } from '../../../hosts/built-ins.js';
import { adapters, HOST_NAMES, type HostName } from '../../../hosts/index.js';
import { nearNames } from '../../../base/near-names.js';
import { ancestors, baseName, homeFolder, portablePath, realPath } from '../../../base/paths.js';
import { errorText } from '../../../base/text.js';
import { loadPolicy } from '../../../engine/policy/load-policy.js';
import { projectSource } from '../../../engine/policy/source.js';
import type { Policy, PolicySource } from '../../../engine/policy/policy.js';
import { ensureIgnoredFolder, replaceFile } from '../../../state/files.js';
import { CONFIG_NAME, userFolder } from '../../../state/locations.js';
import { rewriteFile } from '../../../state/lock.lazy.js';
import { defineCommand, JSON_FLAG, UsageError } from '../../command.js';
import { DEFAULT_PRESET, effectOf, planInit, presetNames, type PlannedFile } from './plan.js';
import { fillHub } from './fill-hub.js';
import { hostsInUse } from './survey.js';
import { withWarnMode } from './warn-mode.js';
import { thrownSwitches } from '../../project/host-switches.js';
import { packageFile, workingFolder } from '../../project/project.js';
import { hostsNamed, shownPath } from '../../project/registrations.js';
import { describeIndex, updateIndex, wantsIndex, type IndexOutcome } from '../../project/search-index.js';
import { paint, plain, plainLines, print, printError, printJson } from '../../output/terminal.js';

const FALLBACK_HOSTS: HostName[] = ['cursor', 'claude'];
const INSTALLED = 'node_modules/preflight-gate';

interface Change {
  file: string;
  effect: string;
  role: string;
}

function presetNamed(name: string): string {
  const known = presetNames();
  if (known.includes(name)) return name;
  const [near] = nearNames(name, known);
  throw new UsageError(
    `There is no preset "${name}".${near ? ` Did you mean "${near}"?` : ''} Use one of: ${known.join(', ')}.`,
  );
}

/** The project that the working folder is in, if its repository has one. Otherwise the folder itself becomes one. */
function projectToInit(): PolicySource {
  const cwd = workingFolder();
  const boundary = ancestors(cwd).find(
    (folder) => existsSync(`${folder}/${CONFIG_NAME}`) || existsSync(`${folder}/.git`),
  );
  return projectSource(boundary && existsSync(`${boundary}/${CONFIG_NAME}`) ? boundary : cwd);
}

function personalToInit(): PolicySource {
  const folder = userFolder();
  if (!folder) throw new UsageError('HOME is not set, so there is no place for a personal policy.');
  const real = realPath(portablePath(folder));
  return { scope: 'user', root: homeFolder(), configFile: `${real}/config.json`, folder: real };
}

function hostsFor(flag: string | undefined, root: string): HostName[] {
  if (flag !== undefined) return hostsNamed(flag);
  const found = hostsInUse(root);
  return found.length > 0 ? found : FALLBACK_HOSTS;
}

/** Personal hooks must outlive the project or the npx cache that init ran from. */
function copyPackage({ folder }: PolicySource): void {
  const target = `${folder}/${INSTALLED}`;
  if (realPath(portablePath(packageFile('.'))) === realPath(target)) return;
  rmSync(target, { recursive: true, force: true });
  for (const name of ['dist', 'package.json', 'schema.json'])
    cpSync(packageFile(name), `${target}/${name}`, { recursive: true });
}

async function apply(plan: PlannedFile[], source: PolicySource, dryRun: boolean): Promise<Change[]> {
  // Every file is tried first, so that one that can't be merged into leaves all of them untouched.
  const effects = plan.map(effectOf);
  const changes: Change[] = [];
  for (const [index, file] of plan.entries()) {
    const effect = effects[index] ?? 'unchanged';
    if (file.backUp && effect === 'updated') {
      const backup = `${source.folder}/state/backups/${new Date().toISOString().replace(/[:.]/g, '-')}-${baseName(file.path)}`;
      if (!dryRun) ensureIgnoredFolder(`${source.folder}/state`);
      if (!dryRun) replaceFile(backup, readFileSync(file.path));
      changes.push({
        file: shownPath(source, backup),
        effect: 'created',
        role: 'a backup of the policy that is replaced',
      });
    }
    if (!dryRun && effect !== 'unchanged') await rewriteFile(file.path, file.update);
    changes.push({ file: shownPath(source, file.path), effect, role: file.role });
  }
  if (source.scope === 'user' && !dryRun) copyPackage(source);
  return changes;
}

const trustStep = (host: HostName): string => `${host}: ${adapters[host].trustStep}`;

function nextSteps(source: PolicySource, hosts: HostName[]): string[] {
  if (source.scope === 'user') {
    return [
      `Put your gates in ${source.configFile}.`,
      ...hosts.filter((host) => adapters[host].distrustsPersonalHooks).map(trustStep),
      'Restart your agents, then run: preflight doctor --user',
    ];
  }
  const isInstalled = ancestors(source.root).some((folder) => existsSync(`${folder}/${INSTALLED}`));
  const install = existsSync(`${source.root}/.pnp.cjs`)
    ? 'Set "nodeLinker: node-modules" in .yarnrc.yml'
    : 'Add preflight-gate to devDependencies';
  return [
    ...(isInstalled ? [] : [`${install} and install. Until ${INSTALLED} exists, every call passes with a warning.`]),
    ...hosts.map(trustStep),
    'Run `node .preflight/cli.cjs doctor` to prove that the gate can be passed, then commit these files.',
  ];
}

/** The hooks work without the index, so failing to build it doesn't fail init. */
async function indexIfLarge(policy: Policy | undefined): Promise<IndexOutcome | undefined> {
  if (!policy || !(await wantsIndex(policy))) return undefined;
  printError('This is a large repository, so it gets a search index. The setup is complete even if you stop that.');
  return updateIndex(policy).catch((error) => void printError(errorText(error)));
}

export default defineCommand({
  summary: 'Write the policy and the launcher, and register the hooks. Safe to run again.',
  flags: {
    host: { value: 'LIST', help: `any of ${HOST_NAMES.join(',')} (default: those in use)` },
    preset: { value: 'NAME', help: 'preflight, observe, read-only, no-commit, advise, route, dotfiles or token-diet' },
    warn: { help: 'make every gate but self-protect warn instead of deny, to start with' },
    user: { help: 'set up your personal policy, which applies in every folder' },
    'dry-run': { help: 'show what would change, and change nothing' },
    ...JSON_FLAG,
  },
  async run(flags) {
    const source = flags.user ? personalToInit() : projectToInit();
    const preset = flags.preset === undefined ? undefined : presetNamed(flags.preset);
    if (flags.user && preset === DEFAULT_PRESET)
      throw new UsageError(`The ${DEFAULT_PRESET} preset is about one project. Choose another for --user.`);
    const hosts = hostsFor(flags.host, source.root);
    const dryRun = flags['dry-run'] === true;
    const files = await planInit(source, hosts, preset);
    const plan = flags.warn ? withWarnMode(files, source.configFile) : files;
    const changes = await apply(plan, source, dryRun);
    const policy = dryRun ? undefined : await loadPolicy(source, { builtIns });
    const problems = [
      ...(policy?.fault ? [policy.fault] : (policy?.warnings ?? [])),
      // Such a setting is the person's own choice, so init only points to it.
      ...hosts.flatMap((host) => thrownSwitches(source, host)).map((problem) => `${problem} Change it.`),
    ];
    const next = nextSteps(source, hosts);

    if (flags.json) {
      const index = await indexIfLarge(policy);
      const { added: cards } = await fillHub(policy, plan);
      printJson({ root: source.root, dryRun, hosts, changes, problems, next, index, cards });
    } else {
      print(
        dryRun
          ? 'Dry run: nothing is written. init would leave these files as shown.'
          : `Set up ${plain(source.scope === 'user' ? source.folder : source.root)}`,
      );
      for (const { file, effect, role } of changes)
        print(
          `  ${paint(effect === 'unchanged' ? 'dim' : 'green', effect.padEnd(9))} ${plain(file)}  ${paint('dim', `(${role})`)}`,
        );
      for (const problem of problems) print(paint('yellow', `\n${plainLines(problem)}`));
      print(`\nNext:\n${next.map((step, index) => `  ${index + 1}. ${plain(step)}`).join('\n')}`);
      const index = await indexIfLarge(policy);
      if (index) print(plain(describeIndex(index)));
      const { note } = await fillHub(policy, plan);
      if (note) print(plain(note));
    }
    return policy?.fault ? 1 : 0;
  },
});
