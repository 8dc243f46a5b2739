import type { Adapter, HostResult, Payload } from '../adapter.js';
import {
  CLAUDE_PHASES,
  decodeCommon,
  encodeCommon,
  payloadCommon,
  readReplyCommon,
  registerCommon,
} from '../claude-format.js';
import { fieldsOf, numberOf, textOf } from '../payload.js';
import { toolCallOf } from '../play/requests.js';

// OpenCode has plugins and no hooks. Our plugin, bridge.ts, sends its events in Claude Code's format.

/** MCP tools are named `<server>_<tool>`, and of OpenCode's own only the patch tool has an underscore. */
function usualName(tool: string): string {
  if (tool === 'read' || tool === 'write') return tool === 'read' ? 'Read' : 'Write';
  return tool.includes('_') && tool !== 'apply_patch' ? `mcp_${tool}` : tool;
}

function usualArguments(input: unknown): Payload {
  const { patchText: patch, replaceAll, ...others } = fieldsOf(input);
  return { patch, replace_all: replaceAll, ...others };
}

/** A tool that throws sends no event afterwards. `output` is what the model gets, after any cut. */
function resultOf({ tool_name: tool, tool_response: response }: Payload): HostResult {
  const { output, exit: status, truncated, lineStart, lineEnd } = fieldsOf(response);
  const [exit, from, to] = [status, lineStart, lineEnd].map(numberOf);
  if (tool !== 'bash')
    return { succeeded: true, output: textOf(output), shown: from === undefined ? undefined : { from, to } };
  // A command that timed out or was stopped has no status.
  return { succeeded: exit === 0, exit, output: textOf(output) ?? '', cut: truncated === true };
}

export const opencode: Adapter = {
  name: 'opencode',
  adviceComesLate: true,
  passesOnEveryReply: true,
  rangedRead: (path, from, to) => `read ${JSON.stringify({ filePath: path, offset: from, limit: to - from + 1 })}`,
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  files: {
    project: '.opencode/preflight.json',
    user: '.config/opencode/preflight.json',
    homeVariable: 'XDG_CONFIG_HOME',
    bridge: { file: 'plugins/preflight.js', shipped: 'dist/opencode-bridge.mjs' },
  },

  decode(payload) {
    const call = decodeCommon(payload, CLAUDE_PHASES);
    return (
      call && {
        ...call,
        tool: call.tool && usualName(call.tool),
        input: usualArguments(call.input),
        result: call.phase === 'after' ? resultOf(payload) : undefined,
        turnEnd: call.turnEnd && { ...call.turnEnd, interrupted: payload.interrupted === true },
      }
    );
  },

  encode: (decision, payload) => encodeCommon(decision, payload, (command) => ({ updatedInput: { command } })),

  register: (command) => ({
    version: 1,
    ...registerCommon(['SessionStart', 'PostCompact', 'PreToolUse', 'PostToolUse', 'Stop'], command),
  }),

  windowsShells: ['cmd'],
  trustStep: 'Restart `opencode`. It loads the plugin without asking.',

  play: {
    payload: (moment) => ({
      ...payloadCommon(
        moment,
        toolCallOf(moment.request, { read: 'read', write: 'write', shell: 'bash', path: 'filePath' }),
      ),
      tool_response: { output: moment.output, exit: 0 },
    }),
    readReply: readReplyCommon,
  },
};
