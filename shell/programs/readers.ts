import { parseOptions, type Options } from './options.js';
import type { LineRange } from '../../engine/contract/actions.js';
import { inputOf, type Invocation, type Programs } from '../invocation.js';
import { altered, saveStream, selectLines, somePart } from '../streams.js';
import { OPAQUE, type Outcome, type Stream } from '../values.js';

const shown = ({ scope }: Invocation, { operands }: Options, output: Stream): Outcome => ({
  output,
  ok: operands.every((file) => scope.kindOf(file) === 'file') || undefined,
});

function linesWanted(program: string, count: string): LineRange | undefined {
  const [, sign, digits] = /^([-+]?)(\d+)$/.exec(count) ?? [];
  if (digits === undefined) return undefined;
  const lines = Number(digits);
  if (program === 'head') return sign === '-' ? { from: 1, to: -lines || undefined } : { from: 1, to: lines };
  return { from: sign === '+' ? Math.max(1, lines) : -lines };
}

function headOrTail(call: Invocation): Outcome {
  // `head -40` and `tail +3` are the old spellings of `-n`.
  const args = call.args.map((arg, at) =>
    /^[-+]\d+$/.test(arg) && !/^-(\w*[nc]|-lines|-bytes)$/.test(call.args[at - 1] ?? '')
      ? `-n${arg.replace('-', '')}`
      : arg,
  );
  const options = parseOptions(args, '-n --lines -c --bytes -s --pid');
  const wanted = options.has('-c --bytes') ? undefined : linesWanted(call.program, options.value('-n --lines') ?? '10');
  const inputs = options.operands.length > 0 ? options.operands.map(call.input) : [call.stdin];
  const output = inputs.flatMap((input) => (wanted ? selectLines(input, wanted) : somePart(input)));
  return shown(call, options, inputs.length > 1 ? altered(output) : output);
}

/** Programs that pass a file's lines on. */
export const READERS: Programs = {
  cat: (call) => {
    const options = parseOptions(call.args);
    const input = inputOf(call, options.operands);
    return shown(call, options, options.flags.length > 0 ? altered(input) : input);
  },
  'nl less more expand': (call) => {
    const options = parseOptions(call.args, call.program === 'nl' ? '-b -d -f -h -i -l -n -s -v -w' : '-t');
    return shown(call, options, altered(inputOf(call, options.operands)));
  },
  'bat batcat': (call) => {
    const options = parseOptions(call.args, '-r --line-range -l --language --style --theme --color --paging');
    const input = altered(inputOf(call, options.operands));
    const range = options.value('-r --line-range');
    const [, from, to] = /^(\d*):(\d*)$/.exec(range ?? ':') ?? [];
    return shown(
      call,
      options,
      from === undefined
        ? somePart(input)
        : selectLines(input, { from: Number(from) || 1, to: Number(to) || undefined }),
    );
  },
  'head tail': headOrTail,
  'tee sponge': ({ program, args, scope, stdin }) => {
    const options = parseOptions(args);
    for (const file of options.operands) saveStream(scope, file, stdin, options.has('-a --append'));
    return { output: program === 'tee' ? stdin : [], ok: true };
  },
  'sort uniq': ({ program, args, scope, stdin }) => {
    const options = parseOptions(args, program === 'sort' ? '-o --output -k --key -t -S -T' : '-f -s -w');
    const target = program === 'sort' ? options.value('-o --output') : options.operands[1];
    if (target) scope.write(target);
    return {
      output: options.operands.length === 0 && stdin.every((piece) => typeof piece === 'function') ? stdin : OPAQUE,
    };
  },
};
