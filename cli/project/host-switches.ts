import type { PolicySource } from '../../engine/policy/policy.js';
import { adapters, type HostName } from '../../hosts/index.js';
import { fieldsOf } from '../../hosts/payload.js';
import { settingsFiles } from '../../hosts/settings/registration.js';
import { settingsAt } from '../../hosts/settings/settings-file.js';
import { shownPath } from './registrations.js';

/** A sentence for each setting that keeps the host from running our hooks. */
export function thrownSwitches(source: PolicySource, host: HostName): string[] {
  const files = settingsFiles(host, source).map((path) => ({ path, settings: fieldsOf(settingsAt(path).value) }));
  const thrown: string[] = [];
  for (const { name, isOff } of adapters[host].switches?.filter(({ onlyWeakens }) => !onlyWeakens) ?? []) {
    for (const { path, settings } of files) {
      const state = isOff(settings);
      if (state === false) break;
      if (state) thrown.push(`${name} in ${shownPath(source, path)} keeps the hooks of ${host} from working.`);
    }
  }
  return thrown;
}
