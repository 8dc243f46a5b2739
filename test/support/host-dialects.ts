// How each host speaks to hooks and what it obeys in a reply, after the recorded payloads. Independent of the adapters.
import { existsSync, readFileSync } from 'node:fs';

const linesOf = (path) => readFileSync(path, 'utf8').split('\n');
const shownLines = ({ path, from = 1, to }) => linesOf(path).slice(from - 1, to);
const shownText = (step) =>
  step.kind === 'read' && existsSync(step.path) ? shownLines(step).join('\n') : (step.output ?? '');
const prefixed = (mark, text) =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => `${mark}${line}\n`)
    .join('');
const patch = (body) => `*** Begin Patch\n${body}*** End Patch\n`;
const quoted = (path) => `'${path.replaceAll("'", "'\\''")}'`;

function nestedReply(reply, event) {
  const output = reply.hookSpecificOutput?.hookEventName === event ? reply.hookSpecificOutput : {};
  return {
    reason: output.permissionDecision === 'deny' ? output.permissionDecisionReason : undefined,
    context: output.additionalContext,
    notice: reply.systemMessage,
    output,
  };
}

const snakeCommon = ({ session, subagent, cwd }) => ({
  session_id: session,
  transcript_path: '/t.jsonl',
  cwd,
  ...(subagent && { agent_id: subagent, agent_type: 'general' }),
});
const snakeStart = (who, source = 'startup') => ({
  ...snakeCommon(who),
  hook_event_name: who.subagent ? 'SubagentStart' : 'SessionStart',
  source,
});

const claude = {
  tool: (step) =>
    ({
      read: () => [
        'Read',
        { file_path: step.path, offset: step.from, limit: step.to && step.to - (step.from ?? 1) + 1 },
      ],
      write: () => ['Write', { file_path: step.path, content: step.content }],
      edit: () => [
        'Edit',
        { file_path: step.path, old_string: step.search, new_string: step.replacement, replace_all: false },
      ],
      run: () => ['Bash', { command: step.command, description: 'd' }],
    })[step.kind](),
  start: snakeStart,
  stop: (who, { again }) => ({
    ...snakeCommon(who),
    hook_event_name: who.subagent ? 'SubagentStop' : 'Stop',
    stop_hook_active: again,
  }),
  sentBack: (reply) => (reply.decision === 'block' && !reply.hookSpecificOutput ? reply.reason : undefined),
  compact: (who) => ({ ...snakeCommon(who), hook_event_name: 'SessionStart', source: 'compact' }),
  before: (who, [tool_name, tool_input], id) => ({
    ...snakeCommon(who),
    hook_event_name: 'PreToolUse',
    tool_name,
    tool_input,
    tool_use_id: id,
  }),
  after(before, step) {
    if (step.failed)
      return {
        ...before,
        hook_event_name: 'PostToolUseFailure',
        error: step.kind === 'run' ? `Exit code ${step.exit}\n` : 'File does not exist.',
      };
    const file = () => ({
      filePath: step.path,
      content: shownText(step),
      numLines: shownLines(step).length,
      startLine: step.from ?? 1,
      totalLines: linesOf(step.path).length,
    });
    const tool_response =
      step.kind === 'read'
        ? { type: 'text', file: file() }
        : step.kind === 'run'
          ? { stdout: step.output, stderr: '', interrupted: false }
          : {};
    return { ...before, hook_event_name: 'PostToolUse', tool_response };
  },
  obey(reply, payload) {
    const read = nestedReply(reply, payload.hook_event_name);
    return {
      ...read,
      command: read.output.updatedInput?.command,
      skipsPrompt: read.output.permissionDecision === 'allow',
    };
  },
};

const codex = {
  ...claude,
  tool: (step) =>
    ({
      read: () => [
        'Bash',
        {
          command:
            step.from || step.to
              ? `sed -n '${step.from ?? 1},${step.to ?? '$'}p' ${quoted(step.path)}`
              : `cat ${quoted(step.path)}`,
        },
      ],
      write: () => ['apply_patch', { command: patch(`*** Add File: ${step.path}\n${prefixed('+', step.content)}`) }],
      edit() {
        const text = linesOf(step.path).find((line) => line.includes(step.search.split('\n')[0])) ?? step.search;
        const old = text.includes(step.search) ? text : step.search;
        return [
          'apply_patch',
          {
            command: patch(
              `*** Update File: ${step.path}\n@@\n${prefixed('-', old)}${prefixed(
                '+',
                old.replace(step.search, () => step.replacement),
              )}`,
            ),
          },
        ];
      },
      run: () => ['Bash', { command: step.command }],
    })[step.kind](),
  after: (before, step) => ({
    ...before,
    hook_event_name: 'PostToolUse',
    tool_response: before.tool_name === 'Bash' ? shownText(step) : 'Exit code: 0\nOutput:\nSuccess.',
  }),
  obey(reply, payload) {
    const read = nestedReply(reply, payload.hook_event_name);
    const isValid = Object.keys(reply).every((key) => ['hookSpecificOutput', 'systemMessage'].includes(key));
    return isValid
      ? { ...read, command: read.output.permissionDecision === 'allow' ? read.output.updatedInput?.command : undefined }
      : {};
  },
};

const geminiCommon = ({ session, cwd }) => ({
  session_id: session,
  transcript_path: '/t.jsonl',
  cwd,
  timestamp: new Date().toISOString(),
});

const gemini = {
  tool: (step) =>
    ({
      read: () => ['read_file', { file_path: step.path, start_line: step.from, end_line: step.to }],
      write: () => ['write_file', { file_path: step.path, content: step.content }],
      edit: () => [
        'replace',
        { file_path: step.path, instruction: 'i', old_string: step.search, new_string: step.replacement },
      ],
      run: () => ['run_shell_command', { command: step.command }],
    })[step.kind](),
  start: (who) => ({ ...geminiCommon(who), hook_event_name: 'SessionStart', source: 'startup' }),
  stop: (who, { again }) => ({ ...geminiCommon(who), hook_event_name: 'AfterAgent', stop_hook_active: again }),
  sentBack: (reply) => (reply.decision === 'deny' ? reply.reason : undefined),
  compact: (who) => ({ ...geminiCommon(who), hook_event_name: 'PreCompress', trigger: 'manual' }),
  before: (who, [tool_name, tool_input]) => ({
    ...geminiCommon(who),
    hook_event_name: 'BeforeTool',
    tool_name,
    tool_input,
  }),
  after(before, step) {
    const shell = `<untrusted_context>\nOutput: ${step.output}\n${step.failed ? `Exit Code: ${step.exit}\n` : ''}Process Group PGID: 1\n</untrusted_context>`;
    const error =
      step.failed && step.kind !== 'run' ? { message: 'File not found', type: 'file_not_found' } : undefined;
    return {
      ...before,
      hook_event_name: 'AfterTool',
      tool_response: { llmContent: step.kind === 'run' ? shell : shownText(step), error },
    };
  },
  obey(reply, { hook_event_name: event }) {
    const { context, notice, output } = nestedReply(reply, event);
    return {
      reason: reply.decision === 'deny' ? reply.reason : undefined,
      context: event === 'BeforeTool' ? undefined : context,
      notice,
      command: output.tool_input?.command,
    };
  },
};

const copilotCommon = ({ session, subagent, cwd }) => ({
  sessionId: subagent ?? session,
  timestamp: Date.now(),
  cwd,
  ...(subagent && { agentId: subagent, agentType: 'general', parentAgentId: session }),
});

const copilot = {
  tool: (step) =>
    ({
      read: () => [
        'view',
        { path: step.path, view_range: step.from || step.to ? [step.from ?? 1, step.to ?? -1] : undefined },
      ],
      write: () => ['create', { path: step.path, file_text: step.content }],
      edit: () => ['edit', { path: step.path, old_str: step.search, new_str: step.replacement }],
      run: () => ['bash', { command: step.command, description: 'd' }],
    })[step.kind](),
  start: (who) => ({
    ...copilotCommon(who),
    sessionId: who.session,
    ...(who.subagent ? { agentName: 'general' } : { source: 'new' }),
  }),
  stop: (who, { again }) => ({
    ...copilotCommon(who),
    ...(who.subagent && { agentName: 'general' }),
    stopReason: 'end_turn',
    stop_hook_active: again,
  }),
  sentBack: (reply) => (reply.decision === 'block' ? reply.reason : undefined),
  compact: (who) => ({ ...copilotCommon(who), trigger: 'manual' }),
  before: (who, [toolName, toolArgs]) => ({ ...copilotCommon(who), toolName, toolArgs }),
  after(before, step) {
    if (step.failed && step.kind !== 'run') return { ...before, error: 'Path does not exist' };
    const textResultForLlm =
      shownText(step) + (step.kind === 'run' ? `\n<shellId: 0 completed with exit code ${step.exit}>` : '');
    return { ...before, toolResult: { resultType: 'success', textResultForLlm } };
  },
  obey: (reply) => ({
    reason: reply.permissionDecision === 'deny' ? reply.permissionDecisionReason : undefined,
    context: reply.additionalContext,
    notice: reply.systemMessage,
    command: reply.modifiedArgs?.command,
    skipsPrompt: reply.permissionDecision === 'allow',
  }),
};

// A Cursor subagent is a new conversation that names no parent.
function cursorCommon({ session, subagent, cwd, roots }) {
  const id = subagent ?? session;
  return {
    conversation_id: id,
    generation_id: id,
    session_id: id,
    model: 'default',
    cursor_version: '3.18.25',
    workspace_roots: roots ?? [cwd],
    transcript_path: null,
  };
}

const cursor = {
  tool: (step) =>
    ({
      read: () => ['Read', { file_path: step.path }],
      write: () => ['Write', { file_path: step.path, content: step.content }],
      edit: () => [
        'Write',
        { file_path: step.path, content: readFileSync(step.path, 'utf8').replace(step.search, () => step.replacement) },
      ],
      run: () => ['Shell', { command: step.command, cwd: '', timeout: 30000 }],
    })[step.kind](),
  hiddenRead: true,
  start: (who) => ({ ...cursorCommon(who), hook_event_name: 'sessionStart' }),
  stop: (who, { again }) => ({
    ...cursorCommon(who),
    hook_event_name: 'stop',
    status: 'completed',
    loop_count: +again,
  }),
  sentBack: (reply) => reply.followup_message,
  compact: (who) => ({ ...cursorCommon(who), hook_event_name: 'preCompact', trigger: 'auto' }),
  before: (who, [tool_name, tool_input], id) => ({
    ...cursorCommon(who),
    hook_event_name: 'preToolUse',
    tool_name,
    tool_input,
    tool_use_id: `${id}\nfc_0`,
  }),
  after(before, step) {
    const error_message = step.kind === 'run' ? `Command failed with exit code ${step.exit}` : 'File not found';
    if (step.failed) return { ...before, hook_event_name: 'postToolUseFailure', failure_type: 'error', error_message };
    return {
      ...before,
      hook_event_name: 'postToolUse',
      tool_output: JSON.stringify(
        step.kind === 'run' ? { output: step.output, exitCode: 0 } : { file_path: step.path },
      ),
    };
  },
  obey(reply, { hook_event_name: event }) {
    if (event !== 'preToolUse') return { context: reply.additional_context };
    if (reply.permission === 'allow') return { notice: reply.user_message, command: reply.updated_input?.command };
    return { reason: reply.user_message ?? 'blocked by failClosed' };
  },
};

// What our plugin sends for OpenCode, whose failed tools send nothing afterwards.
const opencode = {
  ...claude,
  tool: (step) =>
    ({
      read: () => [
        'read',
        { filePath: step.path, offset: step.from, limit: step.to && step.to - (step.from ?? 1) + 1 },
      ],
      write: () => ['write', { filePath: step.path, content: step.content }],
      edit: () => ['edit', { filePath: step.path, oldString: step.search, newString: step.replacement }],
      run: () => ['bash', { command: step.command }],
    })[step.kind](),
  start: (who) => ({ ...snakeCommon(who), hook_event_name: 'SessionStart' }),
  compact: (who) => ({ ...snakeCommon(who), hook_event_name: 'PostCompact' }),
  after(before, step) {
    if (step.failed && step.kind !== 'run') return { hook_event_name: 'Nothing' };
    const from = step.from ?? 1;
    const lines = step.kind === 'read' && { lineStart: from, lineEnd: from + shownLines(step).length - 1 };
    return {
      ...before,
      hook_event_name: 'PostToolUse',
      tool_response: { output: shownText(step), exit: step.exit, ...lines },
    };
  },
  obey(reply, payload) {
    const read = claude.obey(reply, payload);
    return payload.hook_event_name === 'PreToolUse' ? { ...read, context: undefined } : read;
  },
};

export const DIALECTS = { cursor, claude, codex, gemini, copilot, opencode };
