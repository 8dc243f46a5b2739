import type { Survey } from './survey.js';

const list = (items: string[]): string => `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;

function overrides({ packageHubs }: Survey): string {
  const lines = packageHubs.map(
    ({ folder, hub }) =>
      `    { "paths": ${list([`${folder}/**`])}, "gates": { "preflight-sheet": { "hub": ${JSON.stringify(hub)} } } }`,
  );
  return lines.length > 0 ? `,\n  "overrides": [\n${lines.join(',\n')}\n  ]` : '';
}

/** The `preflight` preset, fitted to what was found. It has no comments, so that any JSON tool can edit it. */
export function defaultConfig(found: Survey, hub: string, platform: NodeJS.Platform = process.platform): string {
  const gates = [
    `"required-reads": { "files": ${list(found.ruleFiles)}, "always": true }`,
    `"preflight-sheet": { "hub": ${JSON.stringify(hub)}${found.hasFunctions ? '' : ', "allowNone": true'} }`,
    '"read-before-edit": {}',
    '"reuse": {}',
    '"duplicates": {}',
    ...(platform === 'win32' ? ['"heredoc": {}'] : []),
  ];
  return `{
  "$schema": "./node_modules/preflight-gate/schema.json",
  "version": 1,
  "maxDeny": 6,
  "paths": ${list(found.paths)},
  "gates": {
    ${gates.join(',\n    ')}
  }${overrides(found)}
}
`;
}

export const PERSONAL_CONFIG = `{
  "$schema": "./node_modules/preflight-gate/schema.json",
  "version": 1,
  "gates": {}
}
`;
