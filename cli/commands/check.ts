import { parentFolder, realPath, relativeTo, resolvePath, statOf } from '../../base/paths.js';
import { journalPath, sheetPath } from '../../state/locations.js';
import { projectRootOf } from '../../state/project-root.js';
import type { Agent } from '../../engine/contract/gate.js';
import { compilePolicy } from '../../engine/policy/load-policy.js';
import { overridesFor, settingUnder, type Policy } from '../../engine/policy/policy.js';
import { PolicyRun } from '../../engine/run/policy-run.js';
import { dependsOnFile } from '../../gates/preflight-sheet/needs.js';
import type { SheetOptions } from '../../gates/preflight-sheet/options.js';
import { parseSheet } from '../../gates/preflight-sheet/parse.js';
import { problemList, readSheet, verifySheet } from '../../gates/preflight-sheet/verify.js';
import { defineCommand, JSON_FLAG, UsageError } from '../command.js';
import { localEvent } from '../project/local-event.js';
import { requirePolicy, workingFolder } from '../project/project.js';
import { plain, plainLines, print, printError, printJson } from '../output/terminal.js';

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

/** The agent whose sheet this is, if it has had a session here. */
function ownerOf(path: string, policy: Policy): Agent | undefined {
  const session = /preflight_([^/]+)\.md$/.exec(path)?.[1] ?? '';
  const { stateDir } = policy;
  if (path !== realPath(sheetPath(stateDir, session)) || !statOf(journalPath(stateDir, session))) return undefined;
  const run = new PolicyRun(localEvent(policy, { session, phase: 'before', host: { name: 'cli' } }), policy);
  return run.contextFor(GATE, {}, []).agent;
}

/** `unchecked` is what only a session can show. */
async function problemsOf(
  path: string,
  policy: Policy,
  target: string | undefined,
): Promise<{ problems: string[]; unchecked?: string }> {
  if (policy.fault) return { problems: [policy.fault] };
  const file = readSheet(path);
  if (file.problem) return { problems: [`The sheet ${file.cause}.`] };
  const options = await optionsFor(policy, target);
  const owner = ownerOf(path, policy);
  const show = (path: string): string => relativeTo(policy.root, path) ?? path;
  const deadline = Date.now() + TIME_LIMIT_MS;
  const { problems, unseen } = await verifySheet(parseSheet(file.text), {
    project: { ...policy, show },
    options,
    hubs: [...new Set([options.hub, ...(target ? [] : policy.hubs)])],
    targets: target ? [{ file: target }] : [],
    wasVerified: () => false,
    readers: owner ? [owner] : [],
    timeLeft: () => deadline - Date.now(),
  });
  const unread = unseen.map(
    ({ name, path, range }) => `Its agent has not read ${name} (${show(path)}, lines ${range.from}-${range.to}).`,
  );
  const unchecked = [
    options.requireRead &&
      !owner &&
      'It belongs to no session here, so whether its agent read what it names is not checked.',
    !target && dependsOnFile(options) && 'Which lines it needs depends on the file: check that with --for FILE.',
  ];
  return { problems: [...problems, ...unread], unchecked: unchecked.filter(Boolean).join(' ') || undefined };
}

export default defineCommand({
  summary: 'Verify a sheet against the repository. Exit 0 if it verifies, 1 if not.',
  operands: ['SHEET'],
  flags: {
    for: {
      value: 'FILE',
      help: 'as for an edit of this file: its hub and card, and whether it needs DRY and UI lines',
    },
    ...JSON_FLAG,
  },
  async run(flags, [sheet = '']) {
    const path = realPath(resolvePath(workingFolder(), sheet));
    const policy = await requirePolicy({}, projectRootOf(parentFolder(path)));
    const target = flags.for && relativeTo(policy.root, realPath(resolvePath(workingFolder(), flags.for)));
    if (flags.for && !target) throw new UsageError(`${flags.for} is outside the project.`);
    const { problems, unchecked } = await problemsOf(path, policy, target || undefined);
    if (flags.json) printJson({ sheet, verifies: problems.length === 0, problems, unchecked });
    else
      print(
        problems.length === 0
          ? `${plain(sheet)} verifies.`
          : `${plain(sheet)} does not verify:\n${plainLines(problemList(problems))}`,
      );
    if (unchecked && !flags.json && problems.length === 0) printError(unchecked);
    return problems.length === 0 ? 0 : 1;
  },
});
