import { ignoredFiles } from '../../../base/git.lazy.js';
import { resolvePath, statOf } from '../../../base/paths.js';
import type { Write } from '../../../engine/contract/actions.js';
import { placeAction, resolveAction } from '../../../engine/run/place-actions.js';
import { projectRootOf } from '../../../state/project-root.js';
import { defineCommand, JSON_FLAG, UsageError } from '../../command.js';
import { count, counted } from '../../output/format.js';
import { table } from '../../output/table.js';
import { plain, print, printError, printJson } from '../../output/terminal.js';
import { isOnAnywhere } from '../../project/gate-settings.js';
import { GIT_LIMIT_MS, projectFiles, type ProjectFiles } from '../../project/project-files.js';
import {
  LIMIT_TEXTS,
  projectRules,
  readingList,
  READS_GATE,
  scopeText,
  type ProjectRules,
} from '../../project/project-rules.js';
import { requirePolicy, workingFolder } from '../../project/project.js';
import { ruleReach } from '../../project/rule-reach.js';
import { explain, type Explained } from './explain.js';

const FILE = { title: 'File' };
const BYTES = { title: 'Bytes', right: true };

const pathOf = (typed: string): string => resolvePath(workingFolder(), typed.replaceAll('\\', '/'));

async function listRules(project: ProjectRules, files: ProjectFiles, json?: boolean): Promise<void> {
  const { unreached, leftOut } = await ruleReach(project, files);
  const rules = project.rules.map((rule) => ({
    file: rule.file,
    format: rule.notes?.format ?? null,
    bytes: rule.bytes,
    scope: scopeText(rule),
    folder: rule.folder ?? '',
    globs: rule.notes?.globs ?? [],
    imports: rule.imports?.map(({ file }) => file) ?? [],
    problems: rule.notes?.faults ?? [],
    neverAsked: unreached.get(rule)?.why ?? null,
    leftOut: leftOut.get(rule.file) ?? null,
  }));
  if (json) return printJson({ v: 1, rules });
  if (rules.length === 0) return print('This project has no rule files. An AGENTS.md in its root would be the first.');
  print(
    table(
      [FILE, BYTES, { title: 'Scope' }],
      rules.map(({ file, bytes, scope }) => [file, count(bytes), scope]),
    ),
  );
  const remarks = rules.flatMap(({ file, imports, problems, neverAsked, leftOut: left }) => [
    ...(imports.length > 0 ? [`${file} imports ${imports.join(', ')}.`] : []),
    ...problems.filter((problem) => !neverAsked?.endsWith(problem)).map((problem) => `${file} ${problem}.`),
    ...(neverAsked ? [`${file} is never asked for: ${neverAsked}.`] : []),
    ...(left && !neverAsked
      ? [`${file} is left out for some files, such as ${left.target}: ${LIMIT_TEXTS[left.over]}.`]
      : []),
  ]);
  if (!isOnAnywhere(project.policy, READS_GATE)) remarks.push(`The gate ${READS_GATE} is off, so none is asked for.`);
  if (remarks.length > 0) print(`\n${remarks.map(plain).join('\n')}`);
}

function printSection(heading: string, entries: Explained[]): void {
  const rows = entries.map(({ file, bytes, why }) => [file, count(bytes), why]);
  print(plain(heading));
  if (rows.length > 0) print(table([FILE, BYTES, { title: 'Why' }], rows, '  '));
}

async function explainWrite(project: ProjectRules, typed: string, json?: boolean): Promise<void> {
  const { policy } = project;
  const path = pathOf(typed);
  const [write] = resolveAction({ kind: 'write', change: 'write', path }).map((each) => placeAction(policy, each));
  const { file, guarded: isInPaths } = write as Write;
  if (!file) throw new UsageError(`${typed} is outside the project.`);
  if (statOf(path)?.isDirectory()) throw new UsageError(`${typed} is a folder. Name a file in it; it need not exist.`);
  const guarded = isInPaths && ignoredFiles(policy.root, [file], GIT_LIMIT_MS).length === 0;
  const list = await readingList(project, file);
  const { asked, notAsked } = explain(project, guarded ? list : { asked: [], leftOut: [] });
  const bytes = asked.reduce((sum, each) => sum + each.bytes, 0);
  if (json) return printJson({ v: 1, file, guarded, gateOn: list.options !== undefined, bytes, asked, notAsked });
  if (!guarded || !list.options) {
    const cause = isInPaths ? 'git ignores it' : 'it is not one of the guarded "paths"';
    return print(plain(`A write to ${file} asks for nothing: ${guarded ? `${READS_GATE} is off there` : cause}.`));
  }
  const total = asked.length > 0 ? `${counted(asked.length, 'file')}, ${counted(bytes, 'byte')}:` : 'nothing.';
  printSection(`A write to ${file} asks for ${total}`, asked);
  if (notAsked.length === 0) return;
  print();
  printSection('Not asked for:', notAsked);
}

export default defineCommand({
  summary: 'List the rule files and their scopes, or those that a write to FILE asks for',
  operands: ['[FILE]'],
  flags: JSON_FLAG,
  async run({ json }, [file]) {
    // As in the hook, the nearest policy above a file judges it.
    const policy = await requirePolicy({}, file ? projectRootOf(pathOf(file)) : undefined);
    if (policy.fault) {
      printError(policy.fault);
      return 1;
    }
    const files = await projectFiles(policy);
    const project = await projectRules(policy, files);
    await (file === undefined ? listRules(project, files, json) : explainWrite(project, file, json));
    return 0;
  },
});
