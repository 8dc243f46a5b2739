import { existsSync } from 'node:fs';
import { baseName } from '../../../base/paths.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { missingPolicyText } from '../../../hosts/missing-policy.js';
import { finding, type Finding } from './finding.js';

export function* checkConfig(policy: Policy): Generator<Finding> {
  const { fault, neverValid, warnings, plugins } = policy;
  if (!existsSync(policy.configFile)) {
    const fix = `If git has it, run \`git restore ${baseName(policy.configFile)}\`. \`preflight init\` writes a new one.`;
    return yield finding('fail', 'config-broken', missingPolicyText(policy), fix);
  }
  if (fault) {
    const meanwhile = neverValid
      ? 'every write is denied'
      : 'the last valid policy applies, but a fresh clone denies every write';
    yield finding('fail', 'config-broken', fault, `Repair the file. Until then ${meanwhile}.`);
  }
  for (const warning of warnings) {
    if (warning.includes('unknown key'))
      yield finding('fail', 'unknown-key', warning, 'Correct the key, or remove it.');
    else yield finding('fail', 'repeated-key', warning, 'Merge the two into one.');
  }
  for (const plugin of plugins) {
    if (plugin.fault)
      yield finding(
        'fail',
        'plugin-broken',
        plugin.fault,
        'Repair it, or take it out of "plugins". Until then it denies writes.',
      );
  }
}
