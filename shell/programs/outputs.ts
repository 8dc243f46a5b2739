import { baseName, joinPath } from '../../base/paths.js';
import { parseOptions } from './options.js';
import { unknownProgram, type Handler, type Invocation, type Programs } from '../invocation.js';
import { HOLE } from '../values.js';
import { move } from './files.js';

function writeAll({ scope }: Invocation, files: string[]): void {
  for (const file of files) if (file !== '-') scope.write(file, { recursive: false });
}

/** A program whose only write is the value of one of these options. */
const writesTo =
  (names: string): Handler =>
  (call) =>
    writeAll(call, parseOptions(call.args, names).values(names));

const urlName = (url: string): string => baseName(url.replace(/[?#].*/, ''));

/** An archive's members aren't known, only that they land in `folder`. */
const extractInto = ({ scope }: Invocation, folder: string | undefined): void =>
  scope.write(folder && folder !== '.' ? joinPath(folder, HOLE) : HOLE);

/** Programs that write a file named by an option. */
export const OUTPUT_TOOLS: Programs = {
  'iconv shuf pandoc': writesTo('-o --output'),
  tree: writesTo('-o'),
  curl: (call) => {
    const outputs = '-o --output -D --dump-header -c --cookie-jar';
    const options = parseOptions(
      call.args,
      `${outputs} --output-dir -H --header -X -d --data -u -A -e -F -w -m -b -T -x -K`,
    );
    const named = options.has('-O --remote-name')
      ? options.operands.filter((arg) => arg.includes('/')).map(urlName)
      : [];
    const folder = options.value('--output-dir');
    writeAll(
      call,
      [...options.values(outputs), ...named].map((file) => (folder ? joinPath(folder, file) : file)),
    );
  },
  wget: (call) => {
    const options = parseOptions(call.args, '-O --output-document -o -P --directory-prefix -T -t -U --header');
    const named = options.operands.map((url) =>
      joinPath(options.value('-P --directory-prefix') ?? '.', urlName(url) || 'index.html'),
    );
    if (!options.has('--spider'))
      writeAll(call, options.has('-O --output-document') ? options.values('-O --output-document') : named);
  },
  tar: (call) => {
    const args = call.args.map((arg, at) => (at === 0 && arg[0] !== '-' ? `-${arg}` : arg));
    const options = parseOptions(args, '-f --file -C --directory --exclude -T -X');
    if (options.has('-c --create -r --append -u --update')) writeAll(call, options.values('-f --file'));
    else if (options.has('-x --extract') && !options.has('-O --to-stdout'))
      extractInto(call, options.value('-C --directory'));
  },
  unzip: (call) => {
    const options = parseOptions(call.args, '-d -P');
    if (!options.has('-l -p -t -v -c')) extractInto(call, options.value('-d'));
  },
  zip: (call) => writeAll(call, parseOptions(call.args).operands.slice(0, 1)),
  'gzip gunzip': ({ program, args, scope }) => {
    const options = parseOptions(args, '-S');
    for (const file of options.has('-c --stdout -l -t') ? [] : options.operands) {
      const target = program === 'gunzip' || options.has('-d') ? file.replace(/\.gz$/, '') : `${file}.gz`;
      if (!options.has('-k --keep')) move(scope, file, target);
      scope.write(target);
    }
  },
  preflight: (call) => {
    const options = parseOptions(call.args, '--out --html --require --config');
    writeAll(call, options.values('--out --html'));
  },
  tsc: (call) => (call.args.includes('--noEmit') ? undefined : unknownProgram(call)),
};
