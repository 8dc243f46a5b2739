import { endOfTurnEvents, TIMEOUT_SECONDS, type Adapter, type HostResult, type Payload } from './adapter.js';
import { cursorPass } from './entry/idle-reply.js';
import {
  decodeCommon,
  loadedFields,
  noticeText,
  payloadCommon,
  rangedReadCommon,
  type Phases,
} from './claude-format.js';
import { fieldsOf, numberOf, resultText, textOf } from './payload.js';
import { toolCallOf } from './play/requests.js';

// Cursor's other tool events repeat these without a call id.
const PHASES: Phases = {
  sessionStart: 'start',
  preToolUse: 'before',
  postToolUse: 'after',
  postToolUseFailure: 'after',
  // One IDE version's read tool sent no other event.
  beforeReadFile: 'loaded',
  preCompact: 'compact',
  stop: 'finish',
};

/** Longer output goes to a file, and the model gets its path. The hook gets it all. */
const MAX_OUTPUT_BYTES = 40_000;

/** A command that was refused or sent to the background is reported as a success with no output. */
function resultOf(payload: Payload): HostResult {
  const hasFailed = payload.hook_event_name === 'postToolUseFailure';
  const fields = fieldsOf(payload.tool_output);
  const text = resultText(hasFailed ? payload.error_message : fields);
  const exit = numberOf(hasFailed ? /exit code (\d+)/.exec(text)?.[1] : fields.exitCode);
  const cut = payload.tool_name === 'Shell' && Buffer.byteLength(text) > MAX_OUTPUT_BYTES;
  const succeeded = !hasFailed && !exit && fields.isError !== true && fields.success !== false;
  return { succeeded, exit, output: cut ? '' : text, cut };
}

/** A subagent is a conversation of its own. Only the place of its transcript names its parent. */
const parentOf = ({ transcript_path: path }: Payload): string | undefined =>
  /agent-transcripts[\\/]([^\\/]+)[\\/]subagents[\\/]/.exec(textOf(path) ?? '')?.[1];

export const cursor: Adapter = {
  name: 'cursor',
  adviceComesLate: true,
  hidesReadRange: true,
  hidesShellFolder: true,
  readsBeforeWriting: true,
  rangedRead: rangedReadCommon,
  signs: ['.cursor', '.cursorrules'],
  files: { project: '.cursor/hooks.json', user: '.cursor/hooks.json' },

  decode(payload) {
    const common = decodeCommon(payload, PHASES);
    const parent = parentOf(payload);
    const call = common && parent ? { ...common, session: parent, subagent: common.session } : common;
    // A denial is followed by a failure event, which tells nothing new.
    if (!call || payload.failure_type === 'permission_denied') return undefined;
    const roots = [payload.workspace_roots].flat().filter((root) => typeof root === 'string');
    if (call.phase === 'finish') {
      const interrupted = (payload.status ?? 'completed') !== 'completed';
      return { ...call, roots, turnEnd: { interrupted, followUps: numberOf(payload.loop_count) } };
    }
    if (call.phase === 'loaded') return { ...call, roots, ...loadedFields(payload) };
    return { ...call, roots, result: call.phase === 'after' ? resultOf(payload) : undefined };
  },

  encode(decision, payload, call) {
    const { denial, advice, notices, command } = decision;
    if (call?.phase === 'finish') return denial ? { followup_message: denial } : {};
    if (denial) {
      // The model is shown user_message too.
      const message = [denial, ...notices.flatMap(({ text, personOnly }) => (personOnly ? [] : text))].join('\n\n');
      return { permission: 'deny', user_message: message, agent_message: message };
    }
    return {
      ...cursorPass(payload, noticeText(decision)),
      ...(advice && { additional_context: advice }),
      ...(command !== undefined && { updated_input: { ...fieldsOf(payload.tool_input), command } }),
    };
  },

  register: (command) => ({
    version: 1,
    hooks: Object.fromEntries(
      Object.keys(PHASES).map((event) => [
        event,
        [{ command, timeout: TIMEOUT_SECONDS, ...(event === 'preToolUse' && { failClosed: true }) }],
      ]),
    ),
  }),
  optionalEvents: {
    ...endOfTurnEvents('stop'),
    beforeReadFile: 'a read goes unseen in IDE versions that send no other event for it',
  },

  windowsShells: ['PowerShell'],
  alsoRuns: 'claude',
  trustStep: 'Open the project root as a trusted workspace, and start a new chat.',
  subfolderLimit:
    'Cursor loads .cursor/hooks.json from the folder that is open, so open the project root. Hooks from `init --user` work anywhere.',

  play: {
    payload: (moment) => ({
      ...payloadCommon(moment, toolCallOf(moment.request, { shell: 'Shell' }), {
        start: 'sessionStart',
        before: 'preToolUse',
        after: 'postToolUse',
      }),
      conversation_id: moment.session,
      cursor_version: '0',
      workspace_roots: [moment.root],
    }),
    readReply: ({ permission, user_message: message, additional_context: advice }) =>
      permission === 'deny' ? { denial: textOf(message) } : { advice: textOf(advice), notice: textOf(message) },
  },
};
