import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gateEventOf } from '../../hosts/gate-event.js';
import { adapters } from '../../hosts/index.js';
import { PACKAGE_ROOT } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';
import { DIALECTS } from '../support/host-dialects.js';

const FOLDERS = { cursor: 'cursor', claude: 'claude-code', codex: 'codex', gemini: 'gemini-cli', copilot: 'copilot' };

function recorded(host) {
  const folder = join(PACKAGE_ROOT, 'test/fixtures/payloads', FOLDERS[host]);
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
}

const keyPaths = (value) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[key], ...keyPaths(value[key]).map((path) => [key, ...path])])
    : [];
const withValue = (value, [key, ...rest], replacement) =>
  key === undefined ? replacement : { ...value, [key]: withValue(value[key], rest, replacement) };

test.each(Object.keys(FOLDERS))(
  '%s: a payload with any one field replaced gives well-formed actions, or an error that names the field',
  async (host) => {
    const adapter = adapters[host];
    const mutated = fc
      .constantFrom(...recorded(host))
      .chain((payload) =>
        fc
          .tuple(fc.constantFrom(...keyPaths(payload)), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }))
          .map(([path, value]) => withValue(payload, path, value)),
      );
    await fc.assert(
      fc.asyncProperty(mutated, async (payload) => {
        let call;
        try {
          call = adapter.decode(payload);
        } catch (error) {
          return void expect(error.message).toMatch(/^the field ".+" is missing or of the wrong type$/);
        }
        const reply = adapter.encode({ denial: 'Stop.', notices: [], gates: [] }, payload, call);
        if (call?.phase === 'finish') expect(DIALECTS[host].sentBack(reply)).toBe('Stop.');
        else expect(JSON.stringify(reply)).toContain('"deny"');
        const event =
          call &&
          (await gateEventOf(
            call,
            { host: adapter, registration: host, source: 'agent', time: 0, cwd: '/project' },
            {},
          ));
        for (const action of event?.actions ?? []) {
          if (action.kind === 'read' || action.kind === 'write') expect(action.path).toMatch(/^\//);
          if (action.range) expect(Number.isInteger(action.range.from)).toBe(true);
        }
      }),
      fuzzOptions(300),
    );
  },
);
