import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { fuzzOptions } from '../support/fuzz.js';
import { createProject } from '../support/project.js';

// Nothing else in a record holds these, so any part of the value that is left shows.
const PARTS = ['Zq7', 'Жx', 'Qz9'];
const secret = fc
  .tuple(
    fc.constantFrom('', '-', '@', ' ', '$', '&', ';', '"', "'", '\\', '/', '#', '=', ',', '*'),
    fc.constantFrom(0, 150),
  )
  .map(([sign, length]) => PARTS.join(sign) + 'k'.repeat(length));

const quoting = fc.constantFrom(
  (text) => `'${text.replaceAll("'", `'\\''`)}'`,
  (text) => `"${text.replace(/["$\\]/g, '\\$&')}"`,
  (text) => text.replace(/[ $&;"'\\#*]/g, '\\$&'),
);

// Each leaves the value in $V, and shows in one way that it is a secret.
const telling = fc.constantFrom(
  (value) => `API_TOKEN=${value}; V=$API_TOKEN`,
  (value) => `export db_pass=${value}; V="$db_pass"`,
  (value) => `V=${value}; PASSWORD="$V" ./a.sh`,
  (value) => `V=${value}; deploy --token "$V"`,
  (value) => `V=${value}; gh secret set NAME -b "$V"`,
  (value) => `V=${value}; curl -H "Authorization: Bearer $V" localhost`,
  (value) => `V=${value}; mysql -p${value}`,
);

const use = fc.constantFrom(
  () => './deploy.sh "$V"',
  () => './deploy.sh $V',
  () => './deploy.sh "--x=a${V}b"',
  (value) => `./deploy.sh ${value}`,
  () => 'cat "docs/$V.md"',
  () => 'echo hi > "notes-$V"; ./deploy.sh "$V"',
  () => 'cat > a.txt <<EOF\ntext\nEOF\n./deploy.sh "$V"',
);

// Around the length at which a command is cut.
const padding = fc.oneof(fc.constant(0), fc.integer({ min: 1900, max: 2000 }));

test('a value that is recognised anywhere in a command is nowhere in its record', () => {
  const project = createProject({ config: { gates: { 'read-only': { paths: ['src/**'] } } }, hosts: ['claude'] });
  const agent = agentOf(project);
  const day = () => project.read(`.preflight/state/audit/${new Date().toISOString().slice(0, 10)}.jsonl`);
  fc.assert(
    fc.property(secret, quoting, quoting, telling, use, padding, (value, first, second, tell, used, length) => {
      const command = `: ${'x'.repeat(length)}; ${tell(first(value))}; ${used(second(value))}`;
      agent.ask({ kind: 'run', command });
      const record = day().trim().split('\n').at(-1);
      expect(JSON.parse(record).actions.length, command).toBeGreaterThan(0);
      expect(record, command).not.toMatch(new RegExp(PARTS.join('|')));
    }),
    fuzzOptions(100),
  );
});
