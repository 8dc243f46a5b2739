import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ourHooks } from '../../hosts/settings/hook-entries.js';
import { hookLine } from '../../hosts/settings/hook-line.js';
import { adapters } from '../../hosts/index.js';
import { mergeRegistration, readSettings, removeHooks } from '../../hosts/settings/settings-edit.js';
import { fuzzOptions } from '../support/fuzz.js';

const theirHook = fc.constantFrom(
  { command: './lint.sh' },
  { matcher: 'Bash', hooks: [{ type: 'command', command: 'echo "a, ]"' }] },
);
const events = fc.dictionary(
  fc.constantFrom('PreToolUse', 'preToolUse', 'BeforeTool', 'Stop'),
  fc.array(theirHook, { minLength: 1, maxLength: 2 }),
  { minKeys: 1 },
);
const settings = fc.record(
  { version: fc.constant(1), model: fc.string(), hooks: events },
  { requiredKeys: ['version'] },
);

/** The settings as a person might have saved them, with numbered comments. */
function saved(value, { indent, eol, commas, commented }) {
  const lines = JSON.stringify(value, null, indent).split('\n');
  const withCommas = lines.map((line, index) =>
    commas && /^\s*[\]}]/.test(lines[index + 1] ?? '') ? `${line},` : line,
  );
  return withCommas.map((line, index) => (commented.includes(index) ? `${line} // note ${index}` : line)).join(eol);
}

test('merging our hooks and removing them again keeps all that is theirs', () => {
  const layout = fc.record({
    indent: fc.constantFrom(0, 2, '\t'),
    eol: fc.constantFrom('\n', '\r\n'),
    commas: fc.boolean(),
    commented: fc.array(fc.nat(20)),
  });
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(adapters)), settings, layout, (adapter, value, style) => {
      const text = saved(value, style);
      const registration = adapter.register(hookLine(adapter.name));
      const merged = mergeRegistration(text, registration);
      expect(ourHooks(readSettings(merged).value)).toHaveLength(ourHooks(registration).length);
      expect(mergeRegistration(merged, registration)).toBe(merged);
      const removed = removeHooks(merged);
      expect(readSettings(removed).value).toEqual(JSON.parse(JSON.stringify(value)));
      for (const result of [merged, removed]) expect(result.match(/note \d+/g)).toEqual(text.match(/note \d+/g));
    }),
    fuzzOptions(200),
  );
});
