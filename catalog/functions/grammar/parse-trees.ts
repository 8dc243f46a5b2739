import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Language, Parser, type Node, type Range, type Tree } from 'web-tree-sitter';
import runtimeWasm from 'web-tree-sitter/web-tree-sitter.wasm';

/** Recovering from errors can take very long in text that isn't code at all. */
const TIME_LIMIT_MS = 5000;

let runtime: Promise<void> | undefined;
let loading: Promise<unknown> = Promise.resolve();
const parsers = new Map<string, Promise<Parser>>();

const readWasm = (path: string): Buffer => readFileSync(resolve(__dirname, path));

async function loadParser(wasm: string): Promise<Parser> {
  // V8 would optimise the grammar in the background, and Node would wait for that before it exits: 0.2 s for nothing.
  // The flags go back as they were, since V8 refuses a code cache that was made under others.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  try {
    await (runtime ??= Parser.init({ wasmBinary: readWasm(runtimeWasm) }));
    return new Parser().setLanguage(await Language.load(readWasm(wasm)));
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering --wasm-tier-up');
  }
}

/** Parses the text, or one range of it. */
export type Parse = (range?: Range) => Node;

/** Trees live in the parser's own memory, so no node outlasts `read`. */
export async function withTrees<Result>(wasm: string, text: string, read: (parse: Parse) => Result): Promise<Result> {
  const loaded = parsers.get(wasm) ?? loading.catch(() => {}).then(() => loadParser(wasm));
  parsers.set(wasm, (loading = loaded));
  const parser = await loaded;
  const deadline = performance.now() + TIME_LIMIT_MS;
  const progressCallback = (): boolean => performance.now() > deadline;
  const trees: Tree[] = [];
  try {
    return read((range) => {
      // The Go grammar takes a missing last line end for an error.
      const tree = parser.parse(`${text}\n`, null, { includedRanges: range && [range], progressCallback });
      if (!tree) throw new Error('it takes too long');
      trees.push(tree);
      return tree.rootNode;
    });
  } finally {
    parser.reset();
    for (const tree of trees) tree.delete();
  }
}

/** The line of the first syntax error, from 1. */
export function errorLine(root: Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let next; (next = node.children.find((child) => child.hasError));) node = next;
  return node.startPosition.row + 1;
}
