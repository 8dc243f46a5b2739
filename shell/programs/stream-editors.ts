import { parseOptions } from './options.js';
import { listed } from './tables.js';
import type { LineFilter, LineRange, TextEdit } from '../../engine/contract/actions.js';
import type { Result } from '../effects.js';
import { inputOf, type Invocation, type Programs } from '../invocation.js';
import { altered, doubted, selectLines, somePart } from '../streams.js';
import { HOLE, isKnown, OPAQUE, type Outcome, type Stream } from '../values.js';

const SUBSTITUTION = /s([^\w\s\\])(?:\\.|(?!\1)[^\\\n])*\1(?:\\.|(?!\1)[^\\])*\1[gipIMm\d]*/gs;
/** A substitution whose pattern has `.*`, and so may drop most of each line. */
const DROPS_TEXT = /^s(.)(?:\\.|(?!\1)[^\\])*?\.\\?[*+]/;
const ADDRESS = /\/(?:\\.|[^\\/\n])*\//g;

/** The lines that `10,20p`, `5,+3p`, `7,$p` or `$p` prints. */
function printedRange(command: string): LineRange | undefined {
  const [, from, plus, to] = /^(?:(\d+|\$)(?:,(\+?)(\d+|\$))?)?p$/.exec(command) ?? [undefined, ''];
  if (from === '') return undefined;
  if (from === undefined || from === '$') return { from: from ? -1 : 1 };
  if (to === '$') return { from: Number(from) };
  return { from: Number(from), to: plus ? Number(from) + Number(to) : Math.max(Number(from), Number(to ?? from)) };
}

function sedOutput(script: string, quiet: boolean, input: Stream): Stream {
  const commands = script
    .replace(SUBSTITUTION, (text) => (DROPS_TEXT.test(text) ? 'S' : 's'))
    .replace(/[ \t]/g, '')
    .replace(/\{p;?\}/g, 'p')
    .split(/[;\n]/)
    .filter((command) => command !== '');
  const stop = /^(\d+)q$/.exec(commands.at(-1) ?? '')?.[1];
  const lines = stop ? selectLines(input, { from: 1, to: Number(stop) }) : input;
  if (stop) commands.pop();
  if (!quiet) {
    const skipped = commands.length === 1 ? /^1(?:,(\d+))?d$/.exec(commands.join('')) : null;
    if (skipped) return selectLines(lines, { from: Number(skipped[1] ?? 1) + 1 });
    const kept =
      commands.length === 1 &&
      /^[\d,$]+!d$/.test(commands.join('')) &&
      printedRange(commands.join('').replace('!d', 'p'));
    if (kept) return selectLines(lines, kept);
    if (!commands.every((command) => listed('s S =', command))) return somePart(lines);
    return commands.includes('S') ? doubted(lines) : altered(lines);
  }
  const ranges = commands.map(printedRange);
  return ranges.flatMap((range) => (range ? selectLines(lines, range) : OPAQUE));
}

/** `s/old/new/g` with nothing special on either side. */
function plainEdit(script: string): TextEdit[] | undefined {
  const [, , search, replacement] = /^s([/|#])([\w :=,'"@<>-]+)\1([^\\&\n/|#]*)\1g$/.exec(script) ?? [];
  return search && replacement !== undefined ? [{ search, replacement, all: true }] : undefined;
}

/** The lines that one `s` or `d` command can change, as far as its line numbers or the plain start of its pattern tell. */
function linesChangedBy(script: string): LineFilter[] | undefined {
  const [, address, command = ''] = /^(\d+(?:,\+?\d+)?)?\s*(.*)$/.exec(script) ?? [];
  const isSubstitution = command.replace(SUBSTITUTION, '\n') === '\n' && !/[iI]\w*$/.test(command);
  if (!isKnown(script) || !(isSubstitution || (address && command === 'd'))) return undefined;
  const pattern = isSubstitution ? (command.slice(2).split(command[1] ?? '')[0] ?? '') : '';
  // A character before `*`, `?` or `{` may be absent, and either side of `|` may match.
  const holding = pattern.includes('|') ? undefined : /^\^?((?:[\w :=,;'"@<>-](?!\\?[*?{]))+)/.exec(pattern)?.[1];
  return address || holding ? [{ range: address ? printedRange(`${address}p`) : undefined, holding }] : undefined;
}

function sed(call: Invocation): Outcome {
  const { scope } = call;
  // BSD sed takes the backup suffix as an argument of its own: `sed -i '' ...`.
  const args = call.args.filter(
    (arg, at) => !(/^-[a-zA-Z]*i$/.test(call.args[at - 1] ?? '') && /^(\.\w+)?$/.test(arg)),
  );
  const options = parseOptions(args, '-e --expression -f --file -l -i?');
  const files = [...options.operands];
  const script = options.has('-f --file')
    ? HOLE
    : options.has('-e --expression')
      ? options.values('-e --expression').join('\n')
      : (files.shift() ?? '');
  const bare = script
    .replace(SUBSTITUTION, ' ')
    .replace(ADDRESS, '')
    .replace(/(^|[;{\n])[\d,$!\s]*[aic]\b(?:\\\n|.)*/g, '$1');
  if (/(^|[;{\n])[\d,$!\s]*w\s/.test(bare)) scope.write(/w\s+(\S[^\n]*)[\s}]*$/.exec(script)?.[1] ?? HOLE);
  if (!options.has('-i --in-place'))
    return { output: sedOutput(script, options.has('-n --quiet --silent'), inputOf(call, files)) };
  const edits = plainEdit(script);
  // With -n the other lines are dropped, and with -z a line is something else.
  const only = edits || options.has('-n --quiet --silent -z --null-data') ? undefined : linesChangedBy(script);
  editInPlace(call, files, options.value('-i --in-place'), { edits, only });
  return { output: [] };
}

export function editInPlace({ scope }: Invocation, files: string[], backupSuffix?: string, result: Result = {}): void {
  for (const file of files) {
    if (backupSuffix && scope.kindOf(file) !== 'folder')
      scope.write(file + backupSuffix, scope.effects.copyOf(scope.path(file)));
    scope.write(file, result);
  }
}

/** The lines that a program such as `NR>=10 && NR<=20` or `{print NR": "$0}` prints. */
function awkRange(program: string): LineRange | undefined {
  const text = program.replace(/\s/g, '');
  const action = /\{print(f?[^{}|>]*\$0[^{}|>]*)?;?\}$/.exec(text);
  // `length($0)` and `substr($0, 1, 5)` don't show the line.
  if (/\w\(\$0/.test(action?.[1] ?? '')) return undefined;
  const condition = action ? text.slice(0, action.index) : text;
  const range: LineRange = { from: 1 };
  if (condition === '1' || (action && condition === '')) return range;
  for (const test of condition.replace(/^NR==(\d+),NR==/, 'NR>=$1&&NR<=').split('&&')) {
    const [, operator, line] = /^F?NR([<>]=?|==)(\d+)$/.exec(test) ?? [];
    if (!operator) return undefined;
    if (operator[0] !== '<') range.from = Math.max(1, Number(line) + (operator === '>' ? 1 : 0));
    if (operator[0] !== '>') range.to = Number(line) - (operator === '<' ? 1 : 0);
  }
  return range;
}

function awk(call: Invocation): Outcome {
  const { scope } = call;
  const options = parseOptions(call.args, '-F -v -f --file -i --include', true);
  const operands = [...options.operands];
  const program = options.has('-f --file') ? '' : (operands.shift() ?? '');
  const files = operands.filter((operand) => !/^\w+=/.test(operand));
  const code = program.replace(/"(?:\\.|[^"\\])*"/g, (text) => text.replace(/[>|;{}]/g, '_'));
  for (const [, target] of code.matchAll(/\bprintf?\b(?:\([^()]*\)|[^;{}>()\n])*>>?\s*(?:"([^"]+)"\s*(?=[;}\n]))?/g))
    scope.write(target ?? HOLE);
  for (const [, command = ''] of program.matchAll(/\bsystem\("([^"\\]*)"\)/g))
    call.script(command, scope.fork({ unsure: true }));
  if (options.has('-f --file') || /\bsystem\s*\(|\|\s*getline|\bprint[^;{}]*[^|]\|\s*"/.test(code))
    scope.effects.unknown('interpreter', 'awk');
  const inPlace = options.values('-i --include').includes('inplace');
  if (inPlace) editInPlace(call, files);
  const range = inPlace ? undefined : awkRange(program);
  return { output: range ? altered(selectLines(inputOf(call, files), range)) : OPAQUE };
}

export const STREAM_EDITORS: Programs = {
  sed,
  awk,
  yq: (call) => {
    const options = parseOptions(call.args, '-o -p -I --indent');
    if (options.has('-i --inplace --in-place'))
      editInPlace(call, options.operands.slice(/^(e|eval|ea|eval-all)$/.test(call.args[0] ?? '') ? 2 : 1));
  },
  sd: (call) => {
    const options = parseOptions(call.args, '-f --flags -n');
    if (!options.has('-p --preview')) editInPlace(call, options.operands.slice(2));
  },
  'ed ex vi vim nvim nano': (call) => {
    const files = parseOptions(call.args, '-c --cmd -u -p -S').operands.filter(
      (operand) => operand[0] !== '+' && operand !== '-',
    );
    editInPlace(call, files);
    call.scope.effects.unknown('interpreter', call.program);
  },
  'dos2unix unix2dos': (call) => editInPlace(call, parseOptions(call.args, '-c').operands, undefined, { edits: [] }),
};
