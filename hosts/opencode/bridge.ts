import { resolve } from 'node:path';
import { runHook, type HookReply } from './run-hook.js';

// The OpenCode plugin that `init` writes. Like the launcher it is committed, so every later package must accept what it sends.

/** The parts of OpenCode's plugin interface that are used here. */
interface OpenCode {
  directory: string;
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      promptAsync(request: { path: { id: string }; body: object }): Promise<unknown>;
    };
    tui: { showToast(request: { body: { message: string; variant: string } }): Promise<unknown> };
  };
}

interface ToolCall {
  tool: string;
  sessionID: string;
  callID: string;
  args?: object;
}

/** An MCP tool has `content` in place of `output`. */
interface ToolResult {
  output?: string;
  content?: object[];
  metadata?: {
    sessionId?: string;
    exit?: number;
    truncated?: boolean;
    display?: { lineStart?: number; lineEnd?: number };
  };
}

interface Prompt {
  message: { id: string; agent?: string; model?: object };
  parts: { id: string; [field: string]: unknown }[];
}

interface Session {
  parent: string | undefined;
  lastPrompt?: Prompt['message'];
  wasSentBack?: boolean;
  wasInterrupted?: boolean;
  compaction?: Promise<unknown>;
}

export async function Preflight({ directory, client }: OpenCode): Promise<object> {
  const registration = resolve(import.meta.dirname, '../preflight.json');
  const sessions = new Map<string, Session>();

  async function sessionOf(id: string): Promise<Session> {
    const session = sessions.get(id) ?? { parent: (await client.session.get({ path: { id } })).data?.parentID };
    sessions.set(id, session);
    return session;
  }

  async function send(event: string, id: string, fields: object = {}): Promise<HookReply> {
    const { parent } = await sessionOf(id);
    const payload = { session_id: parent ?? id, agent_id: parent && id, cwd: directory, ...fields };
    const reply = await runHook(registration, resolve(registration, '../..'), event, payload);
    if (reply.systemMessage)
      client.tui.showToast({ body: { message: reply.systemMessage, variant: 'warning' } }).catch(() => undefined);
    return reply;
  }

  const callFields = ({ tool, callID, args }: ToolCall): object => ({
    tool_name: tool,
    tool_use_id: callID,
    tool_input: args,
  });

  async function endTurn(id: string, session: Session): Promise<void> {
    const { wasSentBack, wasInterrupted, lastPrompt } = session;
    const { reason } = await send('Stop', id, { stop_hook_active: wasSentBack, interrupted: wasInterrupted });
    Object.assign(session, { wasSentBack: reason !== undefined, wasInterrupted: false });
    if (reason === undefined) return;
    const body = { agent: lastPrompt?.agent, model: lastPrompt?.model, parts: [{ type: 'text', text: reason }] };
    await client.session.promptAsync({ path: { id }, body });
  }

  return {
    async 'chat.message'({ sessionID }: { sessionID: string }, { message, parts }: Prompt) {
      const session = await sessionOf(sessionID);
      const isFirst = !session.lastPrompt;
      session.lastPrompt = message;
      const text = isFirst && (await send('SessionStart', sessionID)).hookSpecificOutput?.additionalContext;
      // Parts are kept in the order of their ids.
      const id = `${parts.at(-1)?.id ?? 'prt_'}p`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
    },

    async 'tool.execute.before'(call: ToolCall, { args }: { args: object }) {
      await sessions.get(call.sessionID)?.compaction;
      const { hookSpecificOutput: answer } = await send('PreToolUse', call.sessionID, callFields({ ...call, args }));
      if (answer?.permissionDecisionReason) throw new Error(answer.permissionDecisionReason);
      Object.assign(args, answer?.updatedInput);
    },

    async 'tool.execute.after'(call: ToolCall, result: ToolResult | undefined) {
      const { sessionId: subagent, exit, truncated, display: { lineStart, lineEnd } = {} } = result?.metadata ?? {};
      const response = { output: result?.output, exit, truncated, lineStart, lineEnd };
      const reply = await send('PostToolUse', call.sessionID, { ...callFields(call), tool_response: response });
      // A subagent has ended by now and can't be sent back, so its parent is told what it left.
      const ending = call.tool === 'task' && subagent ? await send('Stop', subagent) : {};
      const text = [reply.hookSpecificOutput?.additionalContext, ending.reason].filter(Boolean).join('\n\n');
      if (text && result?.content) result.content.push({ type: 'text', text });
      else if (text && result) result.output = `${result.output}\n\n${text}`;
    },

    async event({ event: { type, properties } }: { event: { type: string; properties: { sessionID?: string } } }) {
      const id = properties.sessionID ?? '';
      const session = sessions.get(id);
      if (!session) return;
      // OpenCode doesn't wait for this handler, so the next call does.
      if (type === 'session.compacted') session.compaction = send('PostCompact', id);
      if (type === 'session.error') session.wasInterrupted = true;
      if (type === 'session.idle' && !session.parent) await endTurn(id, session);
    },
  };
}
