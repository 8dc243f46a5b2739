import registration from '../hooks.json' with { type: 'json' };
import type { Adapter, HostResult, Payload } from './adapter.js';
import { decodeCommon, type Phases } from './claude-format.js';
import { cursorPass } from './entry/idle-reply.js';
import { fieldsOf, numberOf, textOf } from './payload.js';

// Cursor's other tool events repeat these without a call id.
const PHASES: Phases = {
  sessionStart: 'start',
  preCompact: 'compact',
  preToolUse: 'before',
  postToolUse: 'after',
  postToolUseFailure: 'after',
};

function resultOf(payload: Payload): HostResult {
  if (payload.hook_event_name === 'postToolUseFailure') {
    return { succeeded: false, exit: numberOf(/exit code (\d+)/.exec(textOf(payload.error_message) ?? '')?.[1]) };
  }
  const output = fieldsOf(payload.tool_output);
  const exit = numberOf(output.exitCode);
  return { succeeded: !exit && output.isError !== true && output.success !== false, exit };
}

export const cursor: Adapter = {
  name: 'cursor',
  adviceComesLate: true,
  hidesReadRange: true,

  decode(payload) {
    const call = decodeCommon(payload, PHASES);
    // A denial is followed by a failure event, which tells nothing new.
    if (!call || payload.failure_type === 'permission_denied') return undefined;
    const roots = [payload.workspace_roots].flat().filter((root) => typeof root === 'string');
    return { ...call, roots, result: call.phase === 'after' ? resultOf(payload) : undefined };
  },

  encode({ denial, advice, notices, command }, payload) {
    if (denial) {
      // The model is shown user_message only, and must not learn that a gate gives way.
      const message = [
        denial,
        ...notices.filter((notice) => !notice.includes('MAX_DENY') && !denial.includes(notice.split('\n')[0] ?? '')),
      ].join('\n\n');
      return { permission: 'deny', user_message: message, agent_message: message };
    }
    const reply = cursorPass(
      textOf(payload.hook_event_name),
      notices.length > 0 ? `preflight: ${notices.join('\n')}` : undefined,
    );
    return {
      ...reply,
      ...(advice && { additional_context: advice }),
      ...(command !== undefined && { updated_input: { ...fieldsOf(payload.tool_input), command } }),
    };
  },

  register: (command) => ({
    ...registration,
    hooks: Object.fromEntries(
      Object.entries(registration.hooks).map(([event, entries]) => [
        event,
        entries.map((entry) => ({ ...entry, command })),
      ]),
    ),
  }),

  projectCommand: 'node .preflight/hook.cjs cursor',
  trustStep: 'Open the project root as a trusted workspace, and start a new chat.',
  subfolderLimit:
    'Cursor loads .cursor/hooks.json from the folder that is open, so open the project root. Hooks from `init --user` work anywhere.',
};
