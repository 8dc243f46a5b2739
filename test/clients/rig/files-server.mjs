// The smallest MCP server with a `write_file` tool like the reference filesystem server's. Paths must be absolute.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const TEXT = { type: 'string' };

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'files', version: '1' },
  }),
  'tools/list': () => ({
    tools: [
      {
        name: 'write_file',
        description: 'Writes a file.',
        inputSchema: { type: 'object', properties: { path: TEXT, content: TEXT } },
      },
    ],
  }),
  'tools/call': ({ arguments: { path, content } }) => {
    writeFileSync(path, content);
    return { content: [{ type: 'text', text: 'Written.' }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const reply =
    method in METHODS ? { result: METHODS[method](params) } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
