import { parentFolder, realPath, relativeTo, resolvePath } from '../../base/paths.js';
import { projectRootOf } from '../../state/project-root.js';
import { compilePolicy } from '../../engine/policy/load-policy.js';
import { overridesFor, settingUnder, type Policy } from '../../engine/policy/policy.js';
import type { SheetOptions } from '../../gates/preflight-sheet/options.js';
import { parseSheet } from '../../gates/preflight-sheet/parse.js';
import { problemList, readSheet, verifySheet } from '../../gates/preflight-sheet/verify.js';
import { defineCommand, JSON_FLAG, UsageError } from '../command.js';
import { requirePolicy, workingFolder } from '../project/project.js';
import { plain, plainLines, print, printJson } from '../output/terminal.js';

const GATE = 'preflight-sheet';
const TIME_LIMIT_MS = 30_000;

/** A sheet can be checked before the gate is turned on. */
async function optionsFor(policy: Policy, target: string | undefined): Promise<SheetOptions> {
  const defaults = async (): Promise<Policy> =>
    compilePolicy(policy, JSON.stringify({ gates: { [GATE]: {} } }), policy);
  const setting =
    settingUnder(policy, GATE, overridesFor(policy, target)) ?? policy.gates[GATE] ?? (await defaults()).gates[GATE];
  return setting?.options as unknown as SheetOptions;
}

async function problemsOf(path: string, policy: Policy, target: string | undefined): Promise<string[]> {
  if (policy.fault) return [policy.fault];
  const file = readSheet(path);
  if (file.problem) return [`The sheet ${file.cause}.`];
  const options = await optionsFor(policy, target);
  const deadline = Date.now() + TIME_LIMIT_MS;
  const { problems } = await verifySheet(parseSheet(file.text), {
    project: { ...policy, show: (file) => relativeTo(policy.root, file) ?? file },
    options,
    hubs: [...new Set([options.hub, ...(target ? [] : policy.hubs)])],
    targets: target ? [target] : [],
    wasVerified: () => false,
    timeLeft: () => deadline - Date.now(),
  });
  return problems;
}

export default defineCommand({
  summary: 'Verify a sheet against the repository. Exit 0 if it verifies, 1 if not.',
  operands: ['SHEET'],
  flags: {
    for: { value: 'FILE', help: "as for an edit of this file: its package's hub, and the UI rules" },
    ...JSON_FLAG,
  },
  async run(flags, [sheet = '']) {
    const path = realPath(resolvePath(workingFolder(), sheet));
    const policy = await requirePolicy({}, projectRootOf(parentFolder(path)));
    const target = flags.for && relativeTo(policy.root, realPath(resolvePath(workingFolder(), flags.for)));
    if (flags.for && !target) throw new UsageError(`${flags.for} is outside the project.`);
    const problems = await problemsOf(path, policy, target || undefined);
    if (flags.json) printJson({ sheet, verifies: problems.length === 0, problems });
    else
      print(
        problems.length === 0
          ? `${plain(sheet)} verifies.`
          : `${plain(sheet)} does not verify:\n${plainLines(problemList(problems))}`,
      );
    return problems.length === 0 ? 0 : 1;
  },
});
