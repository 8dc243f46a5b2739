import { anchorPath } from '../../base/paths.js';
import { listed } from '../programs/tables.js';
import { makeFolder, move, copy, remove } from '../programs/files.js';
import type { Scope } from '../scope.js';
import { HOLE } from '../values.js';
import { windowsPath } from './cmdlets.js';
import { variable, variableName } from './variables.js';

/** Holds the folder in which PowerShell started. .NET goes by that one, whatever Set-Location has done since. */
export const PROCESS_FOLDER = variableName('[Environment]::CurrentDirectory');

/** The method in `[IO.File]::WriteAllText` or `$file.Delete`, if it may change a file. */
export const FILE_METHOD =
  /\[(?:system\.)?io\.(?:file|directory|streamwriter)\]::(write\w*|append\w*|create\w*|openwrite|new|delete|copy|move|replace)$|\.(delete|moveto|copyto|save)$/i;

/** `call` is the word before the bracket, and `value` what has been made of it, such as `/a.ts.Delete` after `(Get-Item a.ts)`. */
export function runFileMethod(scope: Scope, call: string, args: string[], value: string): void {
  const { 1: ofClass, 2: ofObject = '', index } = FILE_METHOD.exec(call) as RegExpExecArray;
  const method = (ofClass ?? ofObject).toLowerCase();
  const owner = index > 0 ? (variable(scope, call.slice(0, index))[0] ?? HOLE) : value.slice(0, -call.length);
  const start = scope.variables.get(PROCESS_FOLDER)?.[0] ?? scope.cwd;
  const placed = args.map((arg) => (arg[0] === HOLE ? arg : anchorPath(start, windowsPath(arg))));
  const [first = HOLE, second = HOLE] = ofClass || method === 'save' ? placed : [owner, ...placed];
  if (method === 'delete') remove(scope, [first]);
  else if (listed('copy copyto', method)) copy(scope, first, second);
  else if (listed('move moveto replace', method)) move(scope, first, second);
  else if (method === 'createdirectory') makeFolder(scope, first);
  else scope.write(first, method === 'writealltext' && args.length === 2 ? { content: args[1] } : {});
}
