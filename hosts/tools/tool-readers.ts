import { anchorPath, statOf } from '../../base/paths.js';
import type { Action, WriteAction } from '../../engine/contract/actions.js';
import { patchWrites } from '../../shell/patch/patch-writes.js';
import type { Payload } from '../adapter.js';
import { fieldsOf, textOf } from '../payload.js';
import {
  commandArgument,
  contentArgument,
  editsArgument,
  firstText,
  pathArgument,
  rangeArgument,
} from './tool-arguments.js';

/** What a tool call asks for. A command line still has to be analysed. */
export interface ToolRequest {
  actions: Action[];
  command?: string;
  shell?: 'bash' | 'powershell';
  /** Where the command runs, if the call says. */
  cwd?: string;
  /** The id of an editor's task in that folder, which holds the command. */
  task?: string;
}

export type Reader = (args: Payload, cwd: string, raw: unknown) => ToolRequest;

export const texts = (value: unknown): string[] =>
  [value].flat().filter((item) => typeof item === 'string' && item !== '') as string[];

export const writeOf = (cwd: string, path: string, details: Partial<WriteAction>): WriteAction => ({
  kind: 'write',
  change: 'write',
  path: anchorPath(cwd, path),
  ...details,
});

export const removalOf = (cwd: string, path: string): WriteAction =>
  writeOf(cwd, path, { change: 'delete', recursive: statOf(anchorPath(cwd, path))?.isDirectory() || undefined });

const atPath =
  (make: (path: string, args: Payload, cwd: string) => Action): Reader =>
  (args, cwd) => ({ actions: texts(pathArgument(args) ?? args.paths).map((path) => make(path, args, cwd)) });

const read = atPath((path, args, cwd) => ({
  kind: 'read',
  via: 'tool',
  path: anchorPath(cwd, path),
  range: rangeArgument(args),
}));
const remove = atPath((path, _, cwd) => removalOf(cwd, path));
const makeFolder = atPath((path, _, cwd) => writeOf(cwd, path, { change: 'mkdir' }));
const editNotebook = atPath((path, _, cwd) => writeOf(cwd, path, {}));
const writeOrEdit = atPath((path, args, cwd) => {
  const content = contentArgument(args);
  if (content !== undefined && args.mode === 'append')
    return writeOf(cwd, path, { edits: [{ search: '', replacement: content }] });
  return writeOf(cwd, path, content === undefined ? { edits: editsArgument(args) } : { content });
});

const editPart = atPath((path, args, cwd) => {
  const recursive = statOf(anchorPath(cwd, path))?.isDirectory() || undefined;
  return writeOf(cwd, path, recursive ? { recursive } : { edits: editsArgument(args) });
});

const patch: Reader = (args, cwd, raw) => ({
  actions: patchWrites(firstText(args, ['command', 'patch', 'input', 'diff']) ?? textOf(raw) ?? '', cwd),
});

/** Copilot calls its patch tool Edit under Claude Code's registration. */
const edit: Reader = (args, cwd, raw) => {
  if (args.dryRun === true) return { actions: [] };
  return pathArgument(args) ? writeOrEdit(args, cwd, raw) : patch(args, cwd, raw);
};

const editMany: Reader = (args, cwd) => ({
  actions: [args.replacements]
    .flat()
    .flatMap((replacement) => writeOrEdit(fieldsOf(replacement), cwd, undefined).actions),
});

const move: Reader = (args, cwd) => {
  const [from, to] = [textOf(args.source), textOf(args.destination)];
  if (!from || !to) return { actions: [] };
  const removal = removalOf(cwd, from);
  return { actions: [removal, writeOf(cwd, to, { source: removal.path, recursive: removal.recursive })] };
};

const shellOf =
  (shell: ToolRequest['shell']): Reader =>
  (args) => ({
    actions: [],
    shell,
    command: commandArgument(args),
    cwd: firstText(args, ['working_directory', 'dir_path', 'workdir', 'cwd', 'workingDirectory', 'directory']),
  });

const newTask: Reader = (args, cwd) =>
  shellOf('bash')({ ...fieldsOf(args.task), cwd: args.workspaceFolder }, cwd, undefined);

const savedTask: Reader = (args) => ({
  // An extension may provide the task, or add to it.
  actions: [{ kind: 'unknown', cause: 'program', detail: 'a task of the editor' }],
  task: textOf(args.id),
  cwd: textOf(args.workspaceFolder),
});

const viewOrEdit: Reader = (args, cwd, raw) => (args.command === 'view' ? read : edit)(args, cwd, raw);

const READERS: [string, Reader][] = [
  ['Read ReadFile NotebookRead view read_file read_text_file read_media_file read_multiple_files', read],
  [
    'Write Edit MultiEdit StrReplace create edit replace write_file edit_file create_file replace_string_in_file insert_edit_into_file',
    edit,
  ],
  ['Bash Monitor Shell bash run_shell_command run_in_terminal send_to_terminal exec_command', shellOf('bash')],
  ['create_and_run_task', newTask],
  ['run_task', savedTask],
  ['PowerShell powershell', shellOf('powershell')],
  ['ApplyPatch apply_patch', patch],
  ['Delete delete_file', remove],
  ['NotebookEdit EditNotebook edit_notebook edit_notebook_file', editNotebook],
  ['multi_replace_string_in_file', editMany],
  ['str_replace_editor', viewOrEdit],
  ['create_directory', makeFolder],
  ['move_file', move],
];

export const BY_PURPOSE = { run: shellOf('bash'), create: writeOrEdit, edit: editPart, remove };

export const readerNamed = (name: string | undefined): Reader | undefined =>
  READERS.find(([names]) => ` ${names} `.includes(` ${name} `))?.[1];
