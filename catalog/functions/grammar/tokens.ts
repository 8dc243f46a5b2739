import type { Token, TokenKind } from '../parsed-function.js';
import type { Grammar, Node, Places } from './grammar.js';

/** What a node passes on to its children. */
interface Context {
  type: string;
  binds: boolean;
  annotates: boolean;
  isBlock: boolean;
}

const NAME = /identifier$|^(?:self|this|super|metavariable)$/;
const LEFT_OUT = /^(?:[,;\\]?\s*|[a-zA-Z]*#*["'`]+#*)$/;

const isDot = (token: Token | undefined): boolean => token?.kind === 'syntax' && token.text === '.';

/** Adds the tokens of `top` to a list, with each plain name as `outer`, and notes the names that it binds. */
function collect(top: Node, start: Context, grammar: Grammar, text: string, tokens: Token[], bound: Set<string>): void {
  const { binders, notBound = [], members = [], annotations, strings, numbers, blocks = [] } = grammar.tokens;
  const cursor = top.walk();
  const parents = [start];
  const add = (kind: TokenKind, spelled: string): unknown => tokens.push({ kind, text: spelled });

  /** Whether the cursor went down to a child. */
  function enter(parent: Context): boolean {
    const type = cursor.nodeType;
    if (grammar.comments.includes(type)) return false;
    const place = `${parent.type}.${cursor.currentFieldName}`;
    const isIn = (places: Places): boolean => places.includes(type) || places.includes(place);
    const annotates = parent.annotates || isIn(annotations);
    const binds = !annotates && (parent.binds || isIn(binders)) && !isIn(notBound);
    if (annotates && !parent.annotates && tokens.at(-1)?.text === ':') tokens.pop();
    const isString = isIn(strings);
    if (!isString && cursor.gotoFirstChild()) {
      parents.push({ type, binds, annotates, isBlock: isIn(blocks) });
      if (isIn(blocks)) add('syntax', '{');
      return true;
    }
    const spelled = text.slice(cursor.startIndex, cursor.endIndex);
    if (annotates) void (/^[\p{L}_][\p{L}\w]*$/u.test(spelled) && add('type', spelled));
    else if (isString) add('string', spelled.replaceAll('\r\n', '\n'));
    else if (isIn(members) || (NAME.test(type) && isDot(tokens.at(-1)))) add('member', spelled);
    else if (NAME.test(type)) {
      if (binds && type.endsWith('identifier') && !grammar.tokens.outerName?.test(spelled)) bound.add(spelled);
      add('outer', spelled);
    } else if (numbers.test(type)) add('number', spelled);
    else if (!LEFT_OUT.test(spelled)) add('syntax', spelled);
    return false;
  }

  try {
    // A loop, since a long chain of operators is deeper than the stack.
    for (;;) {
      if (enter(parents.at(-1) ?? start)) continue;
      while (parents.length === 1 || !cursor.gotoNextSibling()) {
        if (parents.length === 1) return;
        cursor.gotoParent();
        if (parents.pop()?.isBlock) add('syntax', '}');
      }
    }
  } finally {
    cursor.delete();
  }
}

export interface Reading {
  parameters: string[];
  tokens: Token[];
}

/** A function's parameters, and the tokens of its types and body. `skipped` is its docstring. */
export function readFunction(definition: Node, grammar: Grammar, text: string, skipped?: Node | null): Reading {
  const bound = new Set<string>();
  const read = (node: Node | null, context: Partial<Context> = {}): Token[] => {
    const tokens: Token[] = [];
    const start = { type: definition.type, binds: false, annotates: false, isBlock: false, ...context };
    if (node) collect(node, start, grammar, text, tokens, bound);
    return tokens;
  };
  const head = read(definition.childForFieldName('parameters'));
  const parameters = [...bound];
  const result = definition.childForFieldName(grammar.tokens.result);
  // Go's results may be a list with names, as its parameters are.
  const isList = result?.type === definition.childForFieldName('parameters')?.type;
  const types = [...head, ...read(result, { annotates: !isList })].filter(({ kind }) => kind === 'type');
  const receiver = read(definition.childForFieldName('receiver')).find(({ kind }) => kind === 'outer')?.text;
  const body = read(definition.childForFieldName('body'));
  if (skipped) body.splice(1, read(skipped).length);
  for (const token of body.filter(({ kind }) => kind === 'outer')) {
    if (token.text === receiver) token.text = 'self';
    else if (bound.has(token.text)) token.kind = 'local';
  }
  return { parameters, tokens: [...types, ...body] };
}
