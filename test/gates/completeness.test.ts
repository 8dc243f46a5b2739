import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gateSchema } from '../../engine/policy/schema.js';
import { policyIn } from '../support/policy.js';
import { builtInGates } from '../../gates/index.js';
import { PACKAGE_ROOT } from '../support/files.js';

const read = (file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');

test.each(Object.keys(builtInGates))(
  '%s has its test, and a doc section with its options, a valid example and its own words',
  async (id) => {
    const gate = (await builtInGates[id]()).default;
    expect(gate.id).toBe(id);
    expect(read(`test/gates/${id}.test.ts`)).toContain('testGate(');

    const section = read('docs/gates.md')
      .split(/^## /m)
      .find((text) => text.startsWith(`\`${id}\`\n`));
    expect(section).toBeDefined();
    for (const option of Object.keys(gateSchema(gate).shape).filter((key) => key !== 'mode'))
      expect(section).toContain(`| \`${option}`);
    expect(section).toContain('```text\n');
    const example = await policyIn('/project', /```json\n([^]*?)```/.exec(section)[1]);
    expect([example.gates[id], example.warnings]).toEqual([expect.anything(), []]);
  },
);
