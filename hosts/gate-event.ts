import { realPath, resolvePath } from '../base/paths.js';
import { errorText } from '../base/text.js';
import { originalCommand } from '../gates/heredoc/moved-command.js';
import type { Action } from '../engine/contract/actions.js';
import type { GateEvent } from '../engine/contract/event.js';
import type { ToolMapping } from '../engine/policy/policy.js';
import { digest } from '../base/digest.js';
import type { HostCall } from './adapter.js';
import { shellActions } from '../shell/shell-actions.js';
import { withEvidence } from './evidence/shown-reads.js';
import { toolRequest } from './tools/tool-request.js';

/** Every run answers within 5 s. This leaves time to start Node, and for a step that can't be interrupted. */
const GATES_DEADLINE_MS = 4000;
const LEAST_TIME_FOR_GATES_MS = 700;

/** Who sent the event, from where, and when the hook's process started. */
type Origin = Pick<GateEvent, 'host' | 'registration' | 'source' | 'time' | 'cwd'>;
type Tools = Record<string, ToolMapping>;

/** What the host says it showed counts, not what the agent asked for. */
function asShown(action: Action, { result }: HostCall, hidesReadRange: boolean | undefined): Action {
  if (action.kind !== 'read' || action.via !== 'tool') return action;
  if (result?.shown === false) return { ...action, uncertain: true };
  return {
    ...action,
    range: result?.shown ?? action.range,
    rangeHidden: (hidesReadRange && !action.range) || undefined,
  };
}

/** A line that the analysis fails on is one that can't be known, which `strict` then denies. */
const unexamined = (error: unknown): Action[] => [{ kind: 'unknown', cause: 'syntax', detail: errorText(error) }];

async function toolFields(
  call: HostCall,
  { host, cwd: sessionCwd }: Origin,
  tools: Tools,
): Promise<Partial<GateEvent>> {
  const { tool = '', input, result } = call;
  const request = toolRequest(tool, input, sessionCwd, tools);
  const cwd = request.cwd ? realPath(resolvePath(sessionCwd, request.cwd)) : sessionCwd;
  const line =
    request.task === undefined
      ? request.command
      : (await import('./tools/editor-tasks.lazy.js')).taskCommand(cwd, request.task);
  const command = line && originalCommand(line);
  const shell = request.shell ?? 'bash';
  const asked = [
    ...request.actions.map((action) => asShown(action, call, host.hidesReadRange && !tool.startsWith('MCP:'))),
    ...(command === undefined ? [] : await shellActions({ command, cwd, shell }).catch(unexamined)),
  ];
  const actions = result ? await withEvidence(asked, { tool, input, command, cwd, result }) : asked;
  if (command !== undefined) return { command, shell, cwd, actions, input: digest(command) };
  return { actions, input: digest(JSON.stringify(asked[0]?.kind === 'unknown' ? [input] : request.actions)) };
}

/** The input of a `loaded` event is the file's path. */
async function loadedActions({ tool = '', input, result }: HostCall, { cwd }: Origin): Promise<Action[]> {
  const actions: Action[] =
    typeof input === 'string' ? [{ kind: 'read', path: resolvePath(cwd, input), via: 'tool' }] : [];
  return result ? withEvidence(actions, { tool, input, cwd, result }) : actions;
}

/** Turns a decoded hook event into what the gates judge. */
export async function gateEventOf(call: HostCall, origin: Origin, tools: Tools): Promise<GateEvent> {
  const { phase, compacted, session, subagent, callId, tool = '', result, turnEnd } = call;
  return {
    phase,
    compacted,
    subagent,
    callId,
    tool,
    result,
    turnEnd,
    ...origin,
    session: session || 'unknown',
    deadline: Math.max(origin.time + GATES_DEADLINE_MS, Date.now() + LEAST_TIME_FOR_GATES_MS),
    actions: phase === 'loaded' ? await loadedActions(call, origin) : [],
    input: '',
    ...((phase === 'before' || phase === 'after') && (await toolFields(call, origin, tools))),
  };
}
