import { readFileSync } from 'node:fs';
import { ignoredFiles } from '../../../base/git.lazy.js';
import { ancestors, portablePath, statOf } from '../../../base/paths.js';
import { MIB, readText } from '../../../base/text.js';
import { inMainCheckout } from '../../../base/worktree.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { fieldsOf } from '../../../hosts/payload.js';
import { copiedPrograms, launcherPath, type CopiedProgram } from '../../../hosts/settings/registration.js';
import manifest from '../../../package.json' with { type: 'json' };
import { launcherFault } from '../../project/launcher-fault.js';
import { GIT_LIMIT_MS } from '../../project/project-files.js';
import { packageFile } from '../../project/project.js';
import { commandFor, shownPath, type HostSetup } from '../../project/registrations.js';
import { settingsAt } from '../../../hosts/settings/settings-file.js';
import { finding, type Finding } from './finding.js';
import { shellWord } from '../../../base/shell-word.js';

/** The package that the launcher will load. */
function installedPackage({ scope, root, folder }: Policy): string | undefined {
  const starts = scope === 'user' ? [folder] : [root, inMainCheckout(root) ?? root];
  return starts
    .flatMap((start) => ancestors(portablePath(start)))
    .map((above) => `${above}/node_modules/${manifest.name}`)
    .find((path) => statOf(`${path}/dist/hook.cjs`));
}

function* checkPackage(policy: Policy): Generator<Finding> {
  const isPersonal = policy.scope === 'user';
  const installed = installedPackage(policy);
  if (!installed) {
    const fix = isPersonal
      ? `Run ${commandFor(policy, 'init')}.`
      : `Add ${manifest.name} to devDependencies, and install.`;
    yield finding(
      'fail',
      'package-missing',
      `The launcher finds no node_modules/${manifest.name}, so every call passes unchecked.`,
      fix,
    );
    return;
  }
  const { version } = fieldsOf(settingsAt(`${installed}/package.json`).value);
  if (version === manifest.version) return;
  const fix = isPersonal
    ? `Run ${commandFor(policy, 'init')} to copy this release.`
    : `Run the project's own copy: \`node ${shellWord(shownPath(policy, installed))}/dist/preflight.cjs doctor\`.`;
  yield finding(
    'warn',
    'package-differs',
    `The hooks run release ${String(version)}, and this command is ${manifest.version}.`,
    fix,
  );
}

function* checkCopy(policy: Policy, { path, role, shipped, optional }: CopiedProgram): Generator<Finding> {
  const [file, copy] = [shownPath(policy, path), readText(path, MIB)];
  const rewrite = `Run ${commandFor(policy, 'init')}, which writes it anew and keeps the policy.`;
  if (copy.problem && optional)
    yield finding('note', 'cli-missing', `${file}, ${role} that also works in a worktree, ${copy.cause}.`, rewrite);
  else if (copy.problem)
    yield finding('fail', 'launcher-missing', `${file} ${copy.cause}, so no gate is asked.`, rewrite);
  else if (copy.text.replaceAll('\r\n', '\n') !== readFileSync(packageFile(shipped), 'utf8'))
    yield finding(
      'warn',
      'launcher-differs',
      `${file} is not ${role} of this release: it is stale, or was edited.`,
      rewrite,
    );
}

export function* checkLauncher(policy: Policy, registered: HostSetup[]): Generator<Finding> {
  const programs = copiedPrograms(
    policy,
    registered.map(({ host }) => host),
  );
  const fault = launcherFault(policy);
  if (fault) yield finding('fail', fault.isMissing ? 'launcher-missing' : 'launcher-broken', fault.message, fault.fix);
  for (const program of programs)
    if (!fault || program.path !== launcherPath(policy)) yield* checkCopy(policy, program);
  yield* checkPackage(policy);

  if (policy.scope === 'user') return;
  const shared = [policy.configFile, ...[...programs, ...registered].map(({ path }) => path)].map((path) =>
    shownPath(policy, path),
  );
  const ignored = ignoredFiles(policy.root, shared, GIT_LIMIT_MS);
  if (ignored.length === 0) return;
  const message = `Git ignores ${ignored.join(', ')}, so other checkouts won't have the gate.`;
  yield finding('warn', 'ignored-by-git', message, `Run \`git add -f ${ignored.join(' ')}\` and commit.`);
}
