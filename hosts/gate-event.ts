import { realPath, resolvePath } from '../base/paths.js';
import { errorText } from '../base/text.js';
import { originalCommand } from '../gates/heredoc/moved-command.js';
import type { Action } from '../engine/contract/actions.js';
import type { GateEvent } from '../engine/contract/event.js';
import type { ToolMapping } from '../engine/policy/policy.js';
import { digest } from '../base/digest.js';
import type { HostCall } from './adapter.js';
import { shellActions } from '../shell/shell-actions.js';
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
  const request = toolRequest(call.tool ?? '', call.input, sessionCwd, tools);
  const actions = request.actions.map((action) =>
    asShown(action, call, host.hidesReadRange && !call.tool?.startsWith('MCP:')),
  );
  if (request.command === undefined)
    return { actions, input: digest(JSON.stringify(actions[0]?.kind === 'unknown' ? [call.input] : request.actions)) };
  const command = originalCommand(request.command);
  const shell = request.shell ?? 'bash';
  const cwd = request.cwd ? realPath(resolvePath(sessionCwd, request.cwd)) : sessionCwd;
  return {
    command,
    shell,
    cwd,
    actions: [...actions, ...(await shellActions({ command, cwd, shell }).catch(unexamined))],
    input: digest(command),
  };
}

/** The input of a `loaded` event is the file's path. */
const loadedActions = ({ input }: HostCall, { cwd }: Origin): Action[] =>
  typeof input === 'string' ? [{ kind: 'read', path: resolvePath(cwd, input), via: 'tool' }] : [];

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
    actions: phase === 'loaded' ? loadedActions(call, origin) : [],
    input: '',
    ...((phase === 'before' || phase === 'after') && (await toolFields(call, origin, tools))),
  };
}
