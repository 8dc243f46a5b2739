import { programName } from './spelling.js';
import { listed, lookUp } from './tables.js';
import type { Handler } from '../invocation.js';
import { BUILTINS } from './builtins.js';
import { codemodOf } from './codemods.js';
import { FILE_TOOLS } from './files.js';
import { FINDERS } from './find.js';
import { formatterOf } from './formatters.js';
import { HARMLESS } from './harmless.js';
import { INTERPRETERS } from './interpreters.js';
import { OUTPUT_TOOLS } from './outputs.js';
import { PACKAGE_MANAGERS } from './package-managers.js';
import { PATCH_TOOLS } from './patches.js';
import { PRINTERS } from './printers.js';
import { READERS } from './readers.js';
import { SEARCHERS } from './search.js';
import { SHELLS } from './shells.js';
import { STREAM_EDITORS } from './stream-editors.js';
import { TERMINALS } from './terminals.js';
import { VERSION_CONTROL } from './version-control.js';
import { WRAPPERS } from './wrappers.js';

const TABLES = [
  VERSION_CONTROL,
  PACKAGE_MANAGERS,
  BUILTINS,
  PRINTERS,
  READERS,
  SEARCHERS,
  STREAM_EDITORS,
  FILE_TOOLS,
  WRAPPERS,
  TERMINALS,
  SHELLS,
  INTERPRETERS,
  FINDERS,
  PATCH_TOOLS,
  OUTPUT_TOOLS,
];

const harmless: Handler = () => undefined;

export function handlerOf(program: string): Handler | undefined {
  if (listed(HARMLESS, program)) return harmless;
  for (const table of TABLES) {
    const handler = lookUp(table, program);
    if (handler) return handler;
  }
  return formatterOf(program) ?? codemodOf(program);
}

/** Whether it matters which files a glob among the program's arguments names. */
export const usesFileNames = (word: string): boolean =>
  (handlerOf(programName(word)) ?? harmless) !== harmless && word !== '[';
