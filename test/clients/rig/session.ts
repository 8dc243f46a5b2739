import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { CLIENTS } from './clients.js';
import { installClients } from './install.js';
import { startModel } from './model.js';
import { freshHome, startOffline } from './offline.js';

/** Each method makes one call as the model and resolves to the text that the model gets back. */
function playAgent(model, conversation, tools, root, briefing) {
  const onFile =
    (tool) =>
    (path, ...rest) =>
      conversation.call(tools[tool](resolve(root, path), ...rest));
  return {
    /** All that the client put before the model at the start. */
    briefing,
    call: conversation.call,
    request: conversation.request,
    read: onFile('read'),
    readLines: onFile('readLines'),
    write: onFile('write'),
    edit: onFile('edit'),
    shell: (command) => conversation.call(tools.shell(command)),
    /** Ends the model's turn where a hook is expected to send it back, and resolves to what it is then told. */
    tryToFinish() {
      conversation.end({ text: 'Done.' });
      return conversation.listen();
    },
    /** Starts a subagent, which `play` acts out. */
    async delegate(play) {
      const child = model.conversation('subagent');
      const waitForChild = async () => {
        for (const call of tools.delegate(`Help with the task. ${child.tag}`)) await conversation.call(call);
      };
      const playChild = async () => {
        await play(playAgent(model, child, tools, root, await child.listen()));
        if (tools.report) child.end({ calls: [tools.report('Done.')] });
        else child.end({ text: 'Done.' });
      };
      await Promise.all([waitForChild(), playChild()]);
    },
  };
}

/** Starts the real client of `host` in the project at `root`, and returns once it asks the model for its first move. */
export async function startSession(host, root, options = {}) {
  const { approve = true, trust = true, folder = '.', args = [], env, tools } = options;
  const client = CLIENTS[host];
  await installClients();
  const model = await startModel();
  const conversation = model.conversation('main');
  const running = startOffline([client.program, ...client.args({ approve, trust }), ...args], {
    cwd: resolve(root, folder),
    home: options.home ?? freshHome(client.homeFiles(trust ? [root] : [])),
    env: { PREFLIGHT_BACKGROUND_INDEX: '0', ...client.env, ...env },
    socket: model.socket,
  });
  running.ended.then(
    ({ code, output }) => model.close(new Error(`${host} exited with ${code}:\n${output}`)),
    model.close,
  );
  return {
    ...playAgent(model, conversation, { ...client.tools, ...tools }, root, await conversation.listen()),
    /** Ends the model's turn; resolves to the client's exit code and output. */
    finish() {
      conversation.end({ text: 'Done.' });
      return running.ended;
    },
    stop: running.stop,
  };
}

/** A session that ends with the running test. */
export async function sessionForTest(host, root, options) {
  const agent = await startSession(host, root, options);
  onTestFinished(agent.stop);
  return agent;
}
