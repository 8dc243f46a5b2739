import { listed } from '../programs/tables.js';
import type { Scope } from '../scope.js';
import { isParameter } from './parameters.js';

// Most hosts don't say which shell runs a command. A line is read as bash until it shows itself to be PowerShell.

const CMDLET =
  '(?:get|set|add|new|remove|copy|move|rename|clear|out|write|select|test|tee|push|pop|invoke|foreach|where|start|expand|compress|export|join|resolve)-(?:content|item|childitem|location|file|null|host|output|string|object|path|expression|webrequest|restmethod|process|archive|csv)';

export class NotBash extends Error {}

const onWindows = (): boolean => process.platform === 'win32';

/** Names that both shells know, used as only PowerShell would. */
function isAliasCall(scope: Scope, name: string, args: string[]): boolean {
  // To bash, `ls -last` is four switches.
  const isSpelledSo = (arg: string): boolean => /^-[A-Z][a-z]/.test(arg) || (onWindows() && name !== 'ls');
  if (listed('rm rmdir cp mv cat ls mkdir tee cd', name) && args.filter(isParameter).some(isSpelledSo)) return true;
  if (!onWindows()) return false;
  if (name === 'type') return args.some((arg) => /[./\\]/.test(arg) || scope.kindOf(arg) === 'file');
  const isList = (arg: string): boolean => arg.includes(',') && !scope.kindOf(arg);
  // Bash's rmdir has no -r.
  const isRemoval = name === 'rmdir' && args.some((arg) => /^-r/i.test(arg));
  return isRemoval || listed('sc ac dir % ?', name) || (listed('rm cp mv cat mkdir', name) && args.some(isList));
}

/** `words` are expanded, so a variable that bash doesn't know is a hole: `$env:A=1`, `$path = 'a'`. */
export const isPowerShellCall = (scope: Scope, [name = '', ...args]: string[]): boolean =>
  listed('del erase copy move ren ri ni gc gci md rd cpi mi rni clc sl chdir iex', name.toLowerCase()) ||
  (name[0] === '\0' && /^\0(:\w|\s?\+?=)/.test([name, args[0]].join(' '))) ||
  (name === 'try' && args[0]?.[0] === '{') ||
  (name.includes('-') && new RegExp(`^${CMDLET}$`, 'i').test(name)) ||
  isAliasCall(scope, name, args);

/**
 * Bash would drop the backslashes of `src\a.ts`, so whoever types that means a path. Where a backslash ends the path, as in
 * `cd C:\; ls`, bash would also run the words together.
 */
export function asWindowsPath(scope: Scope, text: string): string | undefined {
  const [, folder, rest = ''] = /^([\w.@-]+|[A-Za-z]:)\\(?!\\)(.*)$/s.exec(text) ?? [];
  // A second colon is more like `sed s:\.::`.
  if (folder === undefined || /^[^;]*:/.test(rest)) return undefined;
  const [isDrive, isFolder] = [folder.endsWith(':'), scope.kindOf(folder) === 'folder'];
  if (!isDrive && !isFolder && !(onWindows() && /^\w/.test(rest))) return undefined;
  if (/^[\w.@*\\-]*$/.test(rest)) return text.replaceAll('\\', '/');
  const endsAtSemicolon = /(^|\\);/.test(rest);
  // `my\ file` and `a\|b` are bash's, unless the word has shown itself to be a path.
  const isPath = isDrive || (onWindows() && isFolder && !rest.includes('|'));
  if (!scope.surelyBash && (endsAtSemicolon || isPath)) throw new NotBash();
  return undefined;
}

/** For a line that bash can't parse. On Windows, that is reason enough. */
export const looksLikePowerShell = (source: string): boolean =>
  onWindows() ||
  /"[A-Z]:\\([^"\n]*\\)?"/i.test(source) ||
  new RegExp(
    `(?:^|[;|({=\\n])\\s*(?:${CMDLET}\\b|\\[[\\w.]+\\]::|& +["'.$\\w]|\\$env:)|\\(\\$(?:\\?|LASTEXITCODE)`,
    'i',
  ).test(source.replace(/"[^"\n]*"|'[^'\n]*'/g, "''"));
