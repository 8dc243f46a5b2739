import { languageOf } from '../../../catalog/functions/languages.js';
import { matchesGlobs, type GlobSet } from '../../../base/globs.js';
import { joinPath, realPath, statOf } from '../../../base/paths.js';
import { projectRootOf } from '../../../state/project-root.js';
import { KIB, readText } from '../../../base/text.js';
import { matchesWrite } from '../../../base/write-globs.js';
import { overridesFor, settingUnder, type Policy } from '../../../engine/policy/policy.js';
import type { SheetOptions } from '../../../gates/preflight-sheet/options.js';
import { dryRun } from '../../../hosts/play/in-process.js';
import { refusesPaths, settingsOf } from '../../project/gate-settings.js';
import { imaginedFiles, sampleOf, type ProjectFiles } from '../../project/project-files.js';

const MAX_TARGETS = 10;
const TRIES_PER_TARGET = 20;
const MAX_TARGET_BYTES = 256 * KIB;

/** An edit to ask for. It would leave the file as it is, and is never made. */
export interface Target {
  file: string;
  content: string;
  sheet: SheetOptions | undefined;
}

const settingFor = (policy: Policy, gate: string, file: string): ReturnType<typeof settingUnder> =>
  settingUnder(policy, gate, overridesFor(policy, file));

const sheetOptionsFor = (policy: Policy, file: string): SheetOptions | undefined =>
  settingFor(policy, 'preflight-sheet', file)?.options as SheetOptions | undefined;

function isReadOnly(policy: Policy, file: string): boolean {
  const setting = settingFor(policy, 'read-only', file);
  const path = joinPath(policy.root, file);
  return setting?.mode === 'deny' && matchesWrite(setting.options.paths as GlobSet, policy.root, { path, named: path });
}

/** Files that need different sheets, the base policy's plain ones first. */
function bySheetNeeded(policy: Policy, files: string[]): string[][] {
  const baseHub = policy.gates['preflight-sheet']?.options.hub;
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const sheet = sheetOptionsFor(policy, file);
    const key = sheet
      ? `${Number(sheet.hub !== baseHub)}${Number(matchesGlobs(sheet.ui.paths, file))} ${sheet.hub}`
      : 'no sheet';
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(file);
  }
  return [...groups.keys()].sort().map((key) => groups.get(key) ?? []);
}

/** The first file that only procedural gates hold back, or else one that no gate refuses for its path. */
async function pickTarget(policy: Policy, files: string[], refusers: Set<string>): Promise<Target | undefined> {
  let fallback: Target | undefined;
  const code = files.filter((file) => languageOf(file));
  for (const file of new Set([code, files].flatMap((list) => sampleOf(list, TRIES_PER_TARGET)))) {
    const path = joinPath(policy.root, file);
    const content = statOf(path) ? readText(path, MAX_TARGET_BYTES).text : '\n';
    const isOwn = policy.scope === 'user' || projectRootOf(path) === policy.root;
    if (content === undefined || realPath(path) !== path || !isOwn) continue;
    const target = { file, content, sheet: sheetOptionsFor(policy, file) };
    const { gates } = await dryRun(policy, { kind: 'write', path, content });
    const others = gates
      .filter(({ gate, decision }) => decision === 'deny' && policy.traits[gate]?.judges !== 'guarded-writes')
      .map(({ gate }) => gate);
    if (others.length === 0) return target;
    const refuser = others.find((gate) => refusesPaths(policy, gate));
    if (refuser) refusers.add(refuser);
    else fallback ??= target;
  }
  return fallback;
}

/** One edit for each hub, and one for its interface files. `refusers` names the gates that ruled files out. */
export async function chooseTargets(
  policy: Policy,
  { guarded }: ProjectFiles,
): Promise<{ targets: Target[]; unplayed: number; refusers: string[] }> {
  const globs = [policy.paths, ...settingsOf(policy, 'preflight-sheet').flatMap(({ paths }) => paths ?? [])];
  const isEmpty = (each: GlobSet): boolean => !guarded.some((file) => matchesGlobs(each, file));
  const candidates = [
    ...guarded,
    ...globs
      .filter(isEmpty)
      .flatMap(imaginedFiles)
      .filter((file) => matchesGlobs(policy.paths, file)),
  ];
  const open = candidates.filter((file) => !isReadOnly(policy, file));
  const refusers = new Set(open.length < candidates.length ? ['read-only'] : []);
  const groups = bySheetNeeded(policy, open);
  const targets: Target[] = [];
  for (const group of groups.slice(0, MAX_TARGETS))
    targets.push(...[(await pickTarget(policy, group, refusers)) ?? []].flat());
  return { targets, unplayed: Math.max(0, groups.length - MAX_TARGETS), refusers: [...refusers] };
}
