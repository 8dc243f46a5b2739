// A model that the test plays by hand: each request of the client waits until the test makes the next move.
import { randomUUID } from 'node:crypto';
import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { scratchFolder } from '../../support/files.js';
import { PROTOCOLS } from './protocols.js';

const TAG = /\[conversation (\w+)\]/g;
const COMPACTION_PROMPT = /create a detailed summary of the conversation/;

function send(response, events, streamed) {
  if (!streamed) return response.setHeader('content-type', 'application/json').end(JSON.stringify(events[0]));
  response.setHeader('content-type', 'text/event-stream');
  for (const event of events)
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  return response.end();
}

export async function startModel() {
  const turns = new EventEmitter();
  const closing = new AbortController();

  const server = createServer(async (incoming, response) => {
    const [path] = incoming.url.split('?');
    const protocol = PROTOCOLS.find((candidate) => candidate.path.test(path));
    if (!protocol) return response.writeHead(404).end();
    const request = JSON.parse(await readAll(incoming));
    const answer = (move) => send(response, [...protocol.answer(move, request)], !path.endsWith(':generateContent'));
    if (!protocol.isAgentTurn(request)) return answer({ text: 'A test.' });
    const transcript = protocol.transcript(request);
    const prompts = transcript.filter((entry) => !entry.byModel).map((entry) => entry.text);
    const name = [...prompts.join('\n').matchAll(TAG)].at(-1)?.[1] ?? 'main';
    const news = transcript.slice(transcript.findLastIndex((entry) => entry.byModel) + 1);
    const received = news.map((entry) => entry.text).join('\n');
    if (COMPACTION_PROMPT.test(received)) return answer({ text: '<summary>A test.</summary>' });
    return turns.emit(name, { request, answer, received });
  });
  const socket = join(scratchFolder({}, 'm-'), 's');
  await once(server.listen(socket), 'listening');

  /** A subagent's requests are told from its parent's by `tag`, which belongs in its prompt. */
  function conversation(name) {
    const queue = on(turns, name, { signal: closing.signal });
    let turn;
    /** Waits for the client's next request, and gives what it holds that is new to the model. */
    const listen = async () => {
      try {
        [turn] = (await queue.next()).value;
      } catch (error) {
        throw error.cause ?? error;
      }
      return turn.received;
    };
    const withId = (call) => ({ id: `call_${randomUUID().slice(0, 8)}`, ...call });
    /** Makes a move without waiting for what comes of it. */
    const end = ({ calls, text }) => turn.answer({ calls: calls?.map(withId), text });
    const call = (...calls) => {
      end({ calls });
      return listen();
    };
    return { tag: `[conversation ${name}]`, listen, call, end, request: () => turn.request };
  }

  /** Whoever still listens fails with `reason`. */
  function close(reason) {
    closing.abort(reason);
    server.close();
    server.closeAllConnections();
  }

  return { socket, conversation, close };
}
