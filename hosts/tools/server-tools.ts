import { anchorPath, statOf } from '../../base/paths.js';
import type { Payload } from '../adapter.js';
import { textOf } from '../payload.js';
import { commandArgument, pathArgument } from './tool-arguments.js';

// MCP servers name their tools freely, so one that isn't listed or mapped is known by its verb and its arguments.

const RUNS = /\b(run|exec|execute|shell|bash|terminal|command|cmd|process|spawn)\b/;
const ELSEWHERE = /\b(ssh|remote|docker|container|kubectl|kubernetes|k8s|pods?|redis|sql)\b/;
const REMOVES = /\b(delete|remove) (files?|directory|folder)$/;
const CREATES = /\b(create|write|overwrite|save)( new| text)* file\b/;
const EDITS = /\b(write|edit|replace|insert|append|delete|remove|rename|patch|modify|update|rewrite|reformat)\b/;
/** With one of these, the path is in a service's store. */
const REMOTE_KEYS = ['owner', 'repo', 'repository', 'project_id', 'bucket', 'url', 'host', 'branch'];

/** Whether some host spells an MCP tool so: `mcp__fs__name`, `MCP:name`, `mcp_fs_name`, `fs-name`. */
export const isServerTool = (tool: string): boolean => /^(mcp_|MCP:)|-/.test(tool);

/** What a server's tool seems to do: `create` gives a file's whole text, and `edit` changes a part of it. */
export function purposeOf(tool: string, args: Payload, cwd: string): 'run' | 'create' | 'edit' | 'remove' | undefined {
  const words = (name: string): string => name.replace(/([a-z])(?=[A-Z])|[\W_]+/g, '$1 ').toLowerCase();
  const name = words(tool.replace(/^mcp__.+?__/, ''));
  if (ELSEWHERE.test(words(tool)) || REMOTE_KEYS.some((key) => args[key] !== undefined)) return undefined;
  // A single word may be the tool's own mode, as in `"command": "rename"`.
  const command = commandArgument(args);
  if (command !== undefined && (RUNS.test(name) || /\S\s+\S/.test(command))) return 'run';
  const path = pathArgument(args);
  if (!path) return undefined;
  if (CREATES.test(name)) return 'create';
  // `path` alone also names routes, keys and notes.
  if (path === textOf(args.path) && !statOf(anchorPath(cwd, path))) return undefined;
  return REMOVES.test(name) ? 'remove' : EDITS.test(name) ? 'edit' : undefined;
}
