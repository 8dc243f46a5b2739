import { anchorPath, statOf } from '../../base/paths.js';
import type { Action, WriteAction } from '../../engine/contract/actions.js';
import type { ToolMapping } from '../../engine/policy/policy.js';
import type { Payload } from '../adapter.js';
import { patchWrites } from '../../shell/patch/patch-writes.js';
import { fieldsOf, textOf } from '../payload.js';
import { contentArgument, editsArgument, firstText, pathArgument, rangeArgument } from './tool-arguments.js';

/** What a tool call asks for. A command line still has to be analysed. */
export interface ToolRequest {
  actions: Action[];
  command?: string;
  shell?: 'bash' | 'powershell';
  /** Where the command runs, if the call says. */
  cwd?: string;
}

type Reader = (args: Payload, cwd: string, raw: unknown) => ToolRequest;

const texts = (value: unknown): string[] =>
  [value].flat().filter((item) => typeof item === 'string' && item !== '') as string[];

const writeOf = (cwd: string, path: string, details: Partial<WriteAction>): WriteAction => ({
  kind: 'write',
  change: 'write',
  path: anchorPath(cwd, path),
  ...details,
});

const removalOf = (cwd: string, path: string): WriteAction =>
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
  return writeOf(cwd, path, content === undefined ? { edits: editsArgument(args) } : { content });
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
    command: firstText(args, ['command', 'cmd']),
    cwd: firstText(args, ['working_directory', 'dir_path', 'workdir', 'cwd']),
  });

const viewOrEdit: Reader = (args, cwd, raw) => (args.command === 'view' ? read : edit)(args, cwd, raw);

const READERS: [string, Reader][] = [
  ['Read ReadFile NotebookRead view read_file read_text_file read_media_file read_multiple_files', read],
  [
    'Write Edit MultiEdit StrReplace create edit replace write_file edit_file create_file replace_string_in_file insert_edit_into_file',
    edit,
  ],
  ['Bash Shell bash run_shell_command run_in_terminal exec_command', shellOf('bash')],
  ['PowerShell powershell', shellOf('powershell')],
  ['ApplyPatch apply_patch', patch],
  ['Delete delete_file', remove],
  ['NotebookEdit EditNotebook edit_notebook edit_notebook_file', editNotebook],
  ['multi_replace_string_in_file', editMany],
  ['str_replace_editor', viewOrEdit],
  ['create_directory', makeFolder],
  ['move_file', move],
];

const FILESYSTEM_SERVER_TOOLS =
  'read_file read_text_file read_media_file read_multiple_files write_file edit_file create_directory move_file';

/** Whether `tool` is an MCP server's `name`, as any host spells it: `mcp__fs__name`, `MCP:name`, `mcp_fs_name`, `fs-name`. */
const isMcpTool = (tool: string, name: string): boolean =>
  tool === `MCP:${name}` || tool.endsWith(`-${name}`) || (tool.startsWith('mcp_') && tool.endsWith(`_${name}`));

function mapped(mapping: ToolMapping): Reader {
  return (args, cwd) => {
    const valueAt = (key: string): unknown =>
      key.split('.').reduce<unknown>(
        (value, part) =>
          [value]
            .flat()
            .map((item) => fieldsOf(item)[part])
            .flat(),
        args,
      );
    const values = (keys: string | string[] | undefined): string[] => texts(keys).flatMap((key) => texts(valueAt(key)));
    const [content] = mapping.content ? [valueAt(mapping.content)].flat() : [];
    const actions: Action[] = [
      ...values(mapping.read).map((path): Action => ({ kind: 'read', via: 'tool', path: anchorPath(cwd, path) })),
      ...values(mapping.write).map((path) => writeOf(cwd, path, { content: textOf(content) })),
      ...values(mapping.delete).map((path) => removalOf(cwd, path)),
    ];
    return { actions, command: values(mapping.run)[0], shell: 'bash' };
  };
}

function readerFor(tool: string, mappings: Record<string, ToolMapping>): Reader | undefined {
  // `mcp__notes__save` in the config also serves the hosts that spell it otherwise.
  const spellings = (key: string): string[] => {
    const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(key) ?? [];
    return name ? [`MCP:${name}`, `mcp_${server}_${name}`, `${server}-${name}`] : [];
  };
  const key = Object.hasOwn(mappings, tool)
    ? tool
    : Object.keys(mappings).find((name) => isMcpTool(tool, name) || spellings(name).includes(tool));
  if (key) return mapped(mappings[key] as ToolMapping);
  const named = (name: string | undefined): Reader | undefined =>
    READERS.find(([names]) => ` ${names} `.includes(` ${name} `))?.[1];
  return named(tool) ?? named(FILESYSTEM_SERVER_TOOLS.split(' ').find((name) => isMcpTool(tool, name)));
}

/** A tool that isn't known, or whose arguments aren't, gives one `unknown` action. */
export function toolRequest(
  tool: string,
  input: unknown,
  cwd: string,
  mappings: Record<string, ToolMapping>,
): ToolRequest {
  const request = readerFor(tool, mappings)?.(fieldsOf(input), cwd, input);
  const isUnderstood = request && (request.actions.length > 0 || request.command !== undefined);
  return isUnderstood ? request : { actions: [{ kind: 'unknown', cause: 'tool', detail: tool }] };
}
