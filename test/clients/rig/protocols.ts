// The three model APIs that the clients speak.
//   isAgentTurn(request) false for a client's side requests, such as for a title
//   transcript(request)  the conversation so far, as [{ byModel, text }]
//   answer(move)         the events that stream a move: { calls: [{ id, name, input, namespace? }] } or { text }
import { randomUUID } from 'node:crypto';

const textOf = (content) => {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map(textOf).join('\n');
  return textOf(content?.text ?? content?.content ?? content?.output ?? content?.encrypted_content ?? '');
};

const anthropic = {
  path: /\/messages$/,
  isAgentTurn: (request) => request.tools?.length > 0,
  transcript: (request) =>
    request.messages.map((message) => ({ byModel: message.role === 'assistant', text: textOf(message) })),
  *answer({ calls = [], text }, request) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    yield {
      type: 'message_start',
      message: { id: randomUUID(), type: 'message', role: 'assistant', model: request.model, content: [], usage },
    };
    for (const [index, { id, name, input }] of calls.entries()) {
      yield { type: 'content_block_start', index, content_block: { type: 'tool_use', id, name, input: {} } };
      yield {
        type: 'content_block_delta',
        index,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      };
      yield { type: 'content_block_stop', index };
    }
    if (text) {
      yield { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } };
      yield { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } };
      yield { type: 'content_block_stop', index: 0 };
    }
    yield { type: 'message_delta', delta: { stop_reason: text ? 'end_turn' : 'tool_use' }, usage };
    yield { type: 'message_stop' };
  },
};

/** A patch tool takes free text; the others take JSON. */
const openAiCall = ({ id, name, namespace, input }) =>
  typeof input === 'string'
    ? { type: 'custom_tool_call', id: `ctc_${id}`, call_id: id, name, input }
    : { type: 'function_call', id: `fc_${id}`, call_id: id, name, namespace, arguments: JSON.stringify(input) };

const openAi = {
  path: /\/responses$/,
  isAgentTurn: (request) =>
    !request.text?.format?.schema && [request, ...request.input].some((holder) => holder.tools?.length > 0),
  transcript: (request) =>
    request.input.map((item) => ({
      byModel: item.role === 'assistant' || /_call$/.test(item.type),
      text: textOf(item),
    })),
  *answer({ calls, text }) {
    const id = randomUUID();
    const output = calls?.map(openAiCall) ?? [
      { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] },
    ];
    yield { type: 'response.created', response: { id } };
    for (const [position, item] of output.entries()) {
      yield { type: 'response.output_item.added', output_index: position, item };
      yield { type: 'response.output_item.done', output_index: position, item };
    }
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    yield { type: 'response.completed', response: { id, status: 'completed', output, usage } };
  },
};

const geminiText = ({ text, functionResponse }) =>
  text ?? textOf(functionResponse?.response.error ?? functionResponse?.response);

const gemini = {
  path: /:(streamG|g)enerateContent$/,
  isAgentTurn: (request) => request.tools?.some((tool) => tool.functionDeclarations?.length > 0),
  transcript: (request) =>
    request.contents.map(({ role, parts }) => ({ byModel: role === 'model', text: parts.map(geminiText).join('\n') })),
  *answer({ calls, text }) {
    const parts = calls?.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })) ?? [{ text }];
    yield {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 },
    };
  },
};

export const PROTOCOLS = [anthropic, openAi, gemini];
