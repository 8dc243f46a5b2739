import { anchorPath } from '../../base/paths.js';
import type { Action } from '../../engine/contract/actions.js';
import type { ToolMapping } from '../../engine/policy/policy.js';
import { fieldsOf, textOf } from '../payload.js';
import { isServerTool, purposeOf } from './server-tools.js';
import { BY_PURPOSE, readerNamed, removalOf, texts, writeOf, type Reader, type ToolRequest } from './tool-readers.js';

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

const byPurpose =
  (tool: string): Reader =>
  (args, cwd, raw) => {
    const purpose = args.dryRun === true || args.dry_run === true ? undefined : purposeOf(tool, args, cwd);
    return purpose ? BY_PURPOSE[purpose](args, cwd, raw) : { actions: [] };
  };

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
  if (!isServerTool(tool)) return readerNamed(tool);
  return readerNamed(FILESYSTEM_SERVER_TOOLS.split(' ').find((name) => isMcpTool(tool, name))) ?? byPurpose(tool);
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
