import { listed } from '../programs/tables.js';

// Cursor doesn't say which shell runs a command. A line is read as bash until it shows itself to be PowerShell.

const CMDLET =
  '(?:get|set|add|new|remove|copy|move|rename|clear|out|write|select|test|tee|push|pop|invoke|foreach|where|start|expand)-(?:content|item|childitem|location|file|null|host|output|string|object|path|expression|webrequest|restmethod|process|archive)';

export class NotBash extends Error {}

export const isCmdlet = (name: string): boolean =>
  listed('del erase copy move ren ri ni gc gci md rd', name) ||
  ((name.includes('-') || name.includes(':')) && new RegExp(`^(?:${CMDLET}$|\0:\\w+=?)`, 'i').test(name));

/** For a line that bash can't parse. */
export const looksLikePowerShell = (source: string): boolean =>
  new RegExp(
    `(?:^|[;|({=\\n])\\s*(?:${CMDLET}\\b|\\[[\\w.]+\\]::|& +["'.$\\w]|\\$env:)|\\(\\$(?:\\?|LASTEXITCODE)`,
    'i',
  ).test(source.replace(/"[^"\n]*"|'[^'\n]*'/g, "''"));
