import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Language, Parser, type Node, type Range, type Tree } from 'web-tree-sitter';
import runtimeWasm from 'web-tree-sitter/web-tree-sitter.wasm';

/** Recovering from errors can take very long in text that isn't code at all. */
const TIME_LIMIT_MS = 5000;

let runtime: Promise<void> | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();
const parsers = new Map<string, Parser>();

const readWasm = (path: string): Buffer => readFileSync(resolve(__dirname, path));

/**
 * V8 would optimise the grammar as it runs, which triples the cost of a hook. The flags go back afterwards, since V8
 * refuses a code cache that was made under others. So each use waits for the one before it.
 */
function withoutOptimiser<Result>(work: () => Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(() => {
    setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
    return work().finally(() => setFlagsFromString('--wasm-dynamic-tiering --wasm-tier-up'));
  });
  lastTurn = turn.catch(() => {});
  return turn;
}

async function parserFor(wasm: string): Promise<Parser> {
  await (runtime ??= Parser.init({ wasmBinary: readWasm(runtimeWasm) }));
  const parser = parsers.get(wasm) ?? new Parser().setLanguage(await Language.load(readWasm(wasm)));
  parsers.set(wasm, parser);
  return parser;
}

/** Parses the text, or one range of it. */
export type Parse = (range?: Range) => Node;

function readTrees<Result>(parser: Parser, text: string, read: (parse: Parse) => Result): Result {
  const deadline = performance.now() + TIME_LIMIT_MS;
  const isLate = (): boolean => performance.now() > deadline;
  const trees: Tree[] = [];
  try {
    return read((range) => {
      const tree =
        !isLate() && parser.parse(text, null, { includedRanges: range && [range], progressCallback: isLate });
      if (!tree) throw new Error('it takes too long');
      trees.push(tree);
      return tree.rootNode;
    });
  } finally {
    parser.reset();
    for (const tree of trees) tree.delete();
  }
}

/** Trees live in the parser's own memory, so no node outlasts `read`. */
export const withTrees = <Result>(wasm: string, text: string, read: (parse: Parse) => Result): Promise<Result> =>
  // The Go grammar takes a missing last line end for an error.
  withoutOptimiser(async () => readTrees(await parserFor(wasm), `${text}\n`, read));

/** The line of the first syntax error, from 1. */
export function errorLine(root: Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let next; (next = node.children.find((child) => child.hasError));) node = next;
  return node.startPosition.row + 1;
}
