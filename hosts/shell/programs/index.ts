import { programName } from '../../../catalog/programs/spelling.js';
import { listed, lookUp } from '../../../catalog/programs/tables.js';
import type { Handler } from '../invocation.js';
import { BUILTINS } from './builtins.js';
import { FILE_TOOLS } from './files.js';
import { FINDERS } from './find.js';
import { formatterOf } from './formatters.js';
import { INTERPRETERS } from './interpreters.js';
import { OUTPUT_TOOLS } from './outputs.js';
import { PACKAGE_MANAGERS } from './package-managers.js';
import { PATCH_TOOLS } from './patches.js';
import { PRINTERS } from './printers.js';
import { READERS } from './readers.js';
import { SEARCHERS } from './search.js';
import { SHELLS } from './shells.js';
import { STREAM_EDITORS } from './stream-editors.js';
import { VERSION_CONTROL } from './version-control.js';
import { WRAPPERS } from './wrappers.js';

/** Programs that change no file's text, run nothing else and show no file as it is. */
const HARMLESS =
  'dir wc du df stat file diff cmp comm cut tr paste join column fold fmt rev tac od hexdump strings jq seq expr bc date cal ' +
  'sleep wait whoami id groups hostname uname uptime nproc free ps pgrep lsof top ss netstat ping dig nslookup printenv locale tty ' +
  'type whereis hash help man readlink md5sum sha1sum sha256sum sha512sum shasum cksum base64 mktemp chmod chown chgrp umask ulimit ' +
  'shopt alias unalias jobs kill pkill disown history clear tput yes sync dirs findstr where cls';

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
  return formatterOf(program);
}

/** Whether it matters which files a glob among the program's arguments names. */
export const usesFileNames = (word: string): boolean => (handlerOf(programName(word)) ?? harmless) !== harmless && word !== '[';
