import { LANGUAGES } from '../../../catalog/functions/languages.js';
import type { Survey } from './survey.js';

const list = (items: string[]): string => `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;

function overrides({ packageHubs }: Survey): string {
  const lines = packageHubs.map(
    ({ folder, hub }) =>
      `    { "paths": ${list([`${folder}/**`])}, "gates": { "preflight-sheet": { "hub": ${JSON.stringify(hub)} } } }`,
  );
  return lines.length > 0 ? `,\n  "overrides": [\n${lines.join(',\n')}\n  ]` : '';
}

/** A DRY line is asked only of code that could call what it names. */
function sheetOptions({ hasFunctions }: Survey, hub: string): string {
  const extensions = LANGUAGES.flatMap((language) => (language.standsAlone ? [] : language.extensions));
  const code = [`**/*.{${extensions.join(',')}}`, '!**/*.d.ts', '!**/*.config.*'];
  const lines = [
    `"hub": ${JSON.stringify(hub)}`,
    ...(hasFunctions ? [] : ['"allowNone": true']),
    '"requireRead": true',
    '"cardPaths": true',
    `"dry": { "paths": ${list(code)}, "symbols": true }`,
    '"ui": { "always": false, "ask": "Where does this interface keep its state?" }',
  ];
  return `{\n      ${lines.join(',\n      ')}\n    }`;
}

/** The `preflight` preset, fitted to what was found. It has no comments, so that any JSON tool can edit it. */
export function defaultConfig(found: Survey, hub: string, platform: NodeJS.Platform = process.platform): string {
  const gates = [
    `"required-reads": { "files": ${list(found.ruleFiles)}, "always": true }`,
    `"preflight-sheet": ${sheetOptions(found, hub)}`,
    '"read-before-edit": { "exact": true }',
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
