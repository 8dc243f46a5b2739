import type { TSESTree } from '@typescript-eslint/typescript-estree';
import { isSchemaCall, schemaNames } from './schemas.js';
import { childrenOf, isFunction, keyName, withoutTypes, type FunctionNode, type Node } from './tree.js';
import { SURE_WRAPPER } from './wrappers.js';

// Without types, only its name and arguments tell whether a call hands back a function or a result.
const LIKELY_WRAPPER = /^(?:curry|partial|promisify|connect|bind|create(?:Selector|AsyncThunk)|with[A-Z]\w*|wrap\w*)$/;
const RESULT_VERBS =
  'map|flat|filter|reduce|find|some|every|sort|to|for|group|count|sum|min|max|from|replace|then|catch|finally|compute|computed' +
  '|calculate|run|call|apply|invoke|evaluate|exec|execute|measure|use|set|request|subscribe|watch|on|listen|parse|stringify|produce|try';
// These take a callback and give a schema, a table or a cell of state.
const OBJECT_MAKERS =
  'preprocess|(?:pg|mysql|sqlite)Table|relations|atom|derived|readable|writable|create(?:Server|Context|JSONStorage)';
const OBJECT_MAKING_METHOD = /^(?:transform|refine|superRefine|custom|table)$/;
const GIVES_RESULT = new RegExp(`^(?:${RESULT_VERBS})(?![a-z])|^(?:${OBJECT_MAKERS})$`);
const ENDS_A_BUILDER = /^(?:handler|action|query|mutation|implement(?:Async)?)$/;
const PLAIN_TYPE = /^TS(?:(?:Number|String|Boolean|BigInt)Keyword|(?:Array|Tuple|Literal)Type)$/;
const PLAIN_VALUE = /^(?:Literal|TemplateLiteral|(?:Array|Object|Binary|Unary)Expression)$/;

/** What the top of a file says about the names that it calls. */
export interface Locals {
  functions: Map<string, FunctionNode>;
  /** Imported from a library of schemas. */
  schemaNames: Set<string>;
}

export const hasPlainType = (name: TSESTree.Identifier): boolean =>
  PLAIN_TYPE.test(name.typeAnnotation?.typeAnnotation.type ?? '');

function returnedBy({ body }: FunctionNode): Node[] {
  const within = (node: Node): Node[] => {
    if (node.type === 'ReturnStatement') return node.argument ? [node.argument] : [];
    return isFunction(node) ? [] : childrenOf(node).flatMap(within);
  };
  return (body.type === 'BlockStatement' ? within(body) : [body]).map(withoutTypes);
}

/** Whether all that it returns is plain data, an instance, a schema, or the result of calling one of its parameters. */
function returnsResult(callee: FunctionNode, locals: Locals): boolean {
  const isParameter = (node: Node): boolean =>
    node.type === 'Identifier' &&
    callee.params.some((param) => param.type === 'Identifier' && param.name === node.name);
  return returnedBy(callee).every(
    (node) =>
      PLAIN_VALUE.test(node.type) ||
      (node.type === 'NewExpression' && !/^(?:Proxy|Function)$/.test(calleeName(node.callee))) ||
      isSchemaCall(node, locals.schemaNames) ||
      (node.type === 'CallExpression' && isParameter(node.callee)),
  );
}

function calleeName(expression: Node): string {
  const callee = withoutTypes(expression);
  if (callee.type === 'CallExpression') return calleeName(callee.callee);
  return (
    (callee.type === 'MemberExpression' ? keyName(callee.property, callee.computed) : keyName(callee, false)) ?? ''
  );
}

function wrappedFunction(call: TSESTree.CallExpression, locals: Locals): Node | undefined {
  if (isSchemaCall(call, locals.schemaNames)) return undefined;
  const callee = withoutTypes(call.callee);
  const name = calleeName(callee);
  const given = call.arguments.map((argument) =>
    argument.type === 'Identifier' ? locals.functions.get(argument.name) : heldFunction(argument, locals),
  );
  const inner = given.findLast(Boolean);
  if (SURE_WRAPPER.test(name) && given[0]) return given[0];
  const known = isFunction(callee) ? callee : callee.type === 'Identifier' ? locals.functions.get(name) : undefined;
  if (known) {
    const made = returnedBy(known).find(isFunction);
    if (made || returnsResult(known, locals)) return made && (inner ?? made);
  }
  if (name === 'assign') return given[0];
  if (SURE_WRAPPER.test(name) || LIKELY_WRAPPER.test(name))
    return inner ?? (mayWrap(name, callee, call.arguments) ? call : undefined);
  if (name === 'useMemo') return inner && isFunction(inner) ? returnedBy(inner).find(isFunction) : undefined;
  if (name === 'singleton' && inner && isFunction(inner) && returnsResult(inner, locals)) return undefined;
  if (callee.type === 'MemberExpression' && OBJECT_MAKING_METHOD.test(name)) return undefined;
  const isChained = callee.type === 'MemberExpression' && /^(?:Call|New|Array)Expression$/.test(callee.object.type);
  if (isChained ? !ENDS_A_BUILDER.test(name) : GIVES_RESULT.test(name)) return undefined;
  const isConstant = inner && isFunction(inner) && inner.params.length === 0 && inner.body.type === 'Literal';
  return isConstant ? undefined : inner;
}

/** `connect(url)` and `withDefaults(options)` give data, while `connect(map)(View)` and `withAuth(Page)` wrap. */
function mayWrap(name: string, callee: Node, [first]: Node[]): boolean {
  if (name === 'bind' || callee.type === 'CallExpression') return true;
  if (first === undefined || PLAIN_VALUE.test(first.type)) return false;
  return !/^(?:with|wrap|connect|partial)/.test(name) || /^[A-Z][a-z]|[hH]andler$/.test(calleeName(first));
}

/** The function that an expression evaluates to: its node, or the wrapping call if it is declared elsewhere. */
export function heldFunction(expression: Node, locals: Locals): Node | undefined {
  const node = withoutTypes(expression);
  if (isFunction(node)) return node;
  switch (node.type) {
    case 'CallExpression':
      return wrappedFunction(node, locals);
    case 'ConditionalExpression':
      return heldFunction(node.consequent, locals) ?? heldFunction(node.alternate, locals);
    case 'LogicalExpression':
    case 'AssignmentExpression':
      return heldFunction(node.right, locals);
    default:
      return undefined;
  }
}

export function localsOf(program: TSESTree.Program): Locals {
  const functions: Locals['functions'] = new Map();
  for (const statement of program.body) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (node?.type === 'FunctionDeclaration' && node.id) functions.set(node.id.name, node);
    if (node?.type !== 'VariableDeclaration') continue;
    for (const { id, init } of node.declarations)
      if (id.type === 'Identifier' && init && isFunction(init)) functions.set(id.name, init);
  }
  return { functions, schemaNames: schemaNames(program) };
}
