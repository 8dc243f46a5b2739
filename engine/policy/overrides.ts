// What is worked out from all the overrides when the config changes, so that a call need look only at its own.
import { namesIn } from '../../base/compile-globs.js';
import { PathTable } from '../../base/path-table.js';
import { settingUnder, type CompiledConfig, type Override } from './policy.js';

export const overrideTable = (overrides: Override[]): PathTable<Override> =>
  PathTable.of(overrides, ({ paths }) => paths.patterns.filter((each) => !each.trim().startsWith('!')).map(namesIn));

export function turnedOnBy(overrides: Override[], gates: CompiledConfig['gates']): CompiledConfig['turnedOn'] {
  const turnedOn = new Map<string, CompiledConfig['turnedOn'][string]>();
  for (const override of overrides) {
    for (const id of Object.keys(override.gates)) {
      if (turnedOn.has(id) || settingUnder({ gates }, id, [])) continue;
      const setting = settingUnder({ gates }, id, [override]);
      if (setting) turnedOn.set(id, setting);
    }
  }
  return Object.fromEntries(turnedOn);
}
