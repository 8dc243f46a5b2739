import type { HostName } from '../../hosts/settings/host-files.js';
import { shellWord } from '../../gates/read-guard/ranged-call.js';
import type { Payload } from '../../hosts/adapter.js';

/** Paths are absolute. */
export type Request =
  | { kind: 'read'; path: string }
  | { kind: 'write'; path: string; content: string }
  | { kind: 'shell'; command: string };

export type Moment =
  { phase: 'start' } | { phase: 'before'; request: Request } | { phase: 'after'; request: Request; output: string };

interface Ids {
  root: string;
  cwd: string;
  session: string;
  call: string;
}

const TOOL_NAMES: Record<Exclude<HostName, 'codex'>, Record<Request['kind'], string>> = {
  cursor: { read: 'Read', write: 'Write', shell: 'Shell' },
  claude: { read: 'Read', write: 'Write', shell: 'Bash' },
  gemini: { read: 'read_file', write: 'write_file', shell: 'run_shell_command' },
  copilot: { read: 'view', write: 'create', shell: 'bash' },
};

/** Codex has no read tool, and writes by patch. */
function codexCall(request: Request): [string, Payload] {
  if (request.kind !== 'write')
    return ['Bash', { command: request.kind === 'shell' ? request.command : `cat ${shellWord(request.path)}` }];
  const lines = request.content
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => `+${line}\n`);
  return [
    'apply_patch',
    { command: `*** Begin Patch\n*** Add File: ${request.path}\n${lines.join('')}*** End Patch\n` },
  ];
}

export function toolCall(host: HostName, request: Request): [string, Payload] {
  if (host === 'codex') return codexCall(request);
  const [pathKey, contentKey] = host === 'copilot' ? ['path', 'file_text'] : ['file_path', 'content'];
  const input = request.kind === 'shell' ? { command: request.command } : { [pathKey]: request.path };
  return [
    TOOL_NAMES[host][request.kind],
    request.kind === 'write' ? { ...input, [contentKey]: request.content } : input,
  ];
}

/** What `host` would send at this moment. */
export function payloadFor(host: HostName, { root, cwd, session, call }: Ids, moment: Moment): Payload {
  const [tool, input] = moment.phase === 'start' ? [] : toolCall(host, moment.request);
  const output = moment.phase === 'after' ? moment.output : undefined;
  const event = (start: string, before: string, after: string): string => ({ start, before, after })[moment.phase];
  if (host === 'copilot') {
    const toolResult = output === undefined ? undefined : { resultType: 'success', textResultForLlm: output };
    return {
      sessionId: session,
      timestamp: Date.now(),
      cwd,
      ...(tool ? { toolName: tool, toolArgs: input, toolResult } : { source: 'new' }),
    };
  }
  const common = {
    session_id: session,
    tool_name: tool,
    tool_input: input,
    tool_use_id: tool && host !== 'gemini' ? call : undefined,
  };
  if (host === 'cursor') {
    return {
      ...common,
      conversation_id: session,
      cursor_version: '0',
      cwd,
      workspace_roots: [root],
      hook_event_name: event('sessionStart', 'preToolUse', 'postToolUse'),
    };
  }
  if (host === 'gemini')
    return {
      ...common,
      cwd,
      hook_event_name: event('SessionStart', 'BeforeTool', 'AfterTool'),
      tool_response: output && { llmContent: output },
    };
  return { ...common, cwd, hook_event_name: event('SessionStart', 'PreToolUse', 'PostToolUse'), tool_response: output };
}
