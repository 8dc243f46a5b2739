import { endOfTurnEvents, TIMEOUT_SECONDS, type Adapter, type HostResult, type Payload } from './adapter.js';
import {
  decodeCommon,
  encodeCommon,
  noticeField,
  payloadCommon,
  readReplyCommon,
  registerCommon,
  type Phases,
} from './claude-format.js';
import { fieldsOf, lastNumberIn, resultText, textOf } from './payload.js';
import { toolCallOf } from './play/requests.js';

const PHASES: Phases = {
  SessionStart: 'start',
  PreCompress: 'compact',
  BeforeTool: 'before',
  AfterTool: 'after',
  AfterAgent: 'finish',
};

// Gemini cuts a long result after the hook has seen it whole.
const SHELL_CUT = { over: 40_000, head: 8000, tail: 32_000 };
const MAX_RESULT_CHARACTERS = 65_536;

function shellResult(text: string, hasError: boolean): HostResult {
  // A command that went to the background or was cancelled gets a note in place of its output, and no status.
  const opening = /^(<untrusted_context>\n)?Output: /.exec(text)?.[0];
  const exit = lastNumberIn(text, /^Exit Code: (\d+)$/gm) ?? (opening && !hasError ? 0 : undefined);
  const cut = text.length > SHELL_CUT.over;
  const shown = cut ? `${text.slice(0, SHELL_CUT.head)}\n${text.slice(-SHELL_CUT.tail)}` : text;
  const output = shown.slice(opening?.length).replace(/\nProcess Group PGID: \d+\n.{0,30}$/, '');
  return { succeeded: !exit && !hasError, exit, output, cut };
}

function resultOf(payload: Payload): HostResult {
  const response = fieldsOf(payload.tool_response);
  const text = resultText(response.llmContent);
  if (payload.tool_name === 'run_shell_command') return shellResult(text, Boolean(response.error));
  const [, from, to] =
    /^\s*IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d+)-(\d+)/.exec(text) ?? [];
  return {
    succeeded: !response.error,
    shown: from && to ? { from: Number(from), to: Number(to) } : undefined,
    output: text.slice(0, MAX_RESULT_CHARACTERS),
    cut: text.length > MAX_RESULT_CHARACTERS,
  };
}

export const gemini: Adapter = {
  name: 'gemini',
  adviceComesLate: true,
  rangedRead: (path, from, to) => `read_file ${JSON.stringify({ file_path: path, start_line: from, end_line: to })}`,
  signs: ['.gemini', 'GEMINI.md'],
  files: { project: '.gemini/settings.json', user: '.gemini/settings.json' },
  switches: [
    {
      name: '"hooksConfig.enabled"',
      isOff({ hooksConfig }) {
        const { enabled } = fieldsOf(hooksConfig);
        return typeof enabled === 'boolean' ? !enabled : undefined;
      },
    },
    {
      name: '"hooksConfig.disabled"',
      isOff: ({ hooksConfig }) => String(fieldsOf(hooksConfig).disabled).includes('preflight') || undefined,
    },
  ],

  decode(payload) {
    const call = decodeCommon(payload, PHASES);
    // PreCompress with "auto" fires before every turn, whether or not anything is compressed.
    if (call?.phase === 'compact' && payload.trigger !== 'manual') return undefined;
    return call && { ...call, result: call.phase === 'after' ? resultOf(payload) : undefined };
  },

  encode: (decision, payload) =>
    decision.denial
      ? { ...noticeField(decision), decision: 'deny', reason: decision.denial }
      : encodeCommon(decision, payload, (command) => ({ tool_input: { ...fieldsOf(payload.tool_input), command } })),

  register(command) {
    const { hooks } = registerCommon(Object.keys(PHASES), command, TIMEOUT_SECONDS * 1000);
    return {
      hooks: { ...hooks, PreCompress: (hooks.PreCompress ?? []).map((group) => ({ matcher: 'manual', ...group })) },
    };
  },
  optionalEvents: endOfTurnEvents('AfterAgent'),

  windowsShells: ['PowerShell'],
  trustStep: 'Start `gemini` in the project root and answer "Trust folder".',
  subfolderLimit:
    'Gemini CLI loads .gemini/settings.json only when started in the project root. Hooks from `init --user` work anywhere.',

  play: {
    payload: (moment) => ({
      ...payloadCommon(
        moment,
        toolCallOf(moment.request, { read: 'read_file', write: 'write_file', shell: 'run_shell_command' }),
        { start: 'SessionStart', before: 'BeforeTool', after: 'AfterTool' },
      ),
      tool_use_id: undefined,
      tool_response: moment.output && { llmContent: moment.output },
    }),
    readReply: (reply) => ({
      ...readReplyCommon(reply),
      denial: reply.decision === 'deny' ? textOf(reply.reason) : undefined,
    }),
  },
};
