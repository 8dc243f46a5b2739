import type { TSESTree } from '@typescript-eslint/typescript-estree';
import { keyName, withoutTypes, type Node } from './tree.js';

// Schemas are built from calls that take callbacks, as wrapped functions are. Only the library tells them apart.
const LIBRARY =
  /^(?:npm:)?(?:zod|valibot|yup|joi|superstruct|io-ts|arktype|runtypes|typebox|@sinclair\/typebox|@hapi\/joi|@effect\/schema|effect\/Schema|@vinejs\/vine)(?:[/@]|$)/;
/** What they are called when a project passes them on through a module of its own, or loads them with `require`. */
const USUAL_NAMES = ['z', 'zod', 'yup', 'Yup', 'Joi', 'Schema'];
/** The few calls that give a function. */
const GIVES_FUNCTION = /^(?:implement(?:Async)?|bind)$/;

/** The names under which a file knows a library of schemas, or parts of one. */
export function schemaNames({ body }: TSESTree.Program): Set<string> {
  const imported = body.flatMap((node) =>
    node.type === 'ImportDeclaration' && LIBRARY.test(node.source.value) ? node.specifiers : [],
  );
  return new Set([...USUAL_NAMES, ...imported.map(({ local }) => local.name)]);
}

/** `z.preprocess(...)`, or any chain of calls that starts in such a library. */
export function isSchemaCall(call: Node, names: Set<string>): boolean {
  if (call.type !== 'CallExpression') return false;
  let node = withoutTypes(call.callee);
  if (node.type === 'MemberExpression' && GIVES_FUNCTION.test(keyName(node.property, node.computed) ?? ''))
    return false;
  while (node.type === 'MemberExpression' || node.type === 'CallExpression')
    node = withoutTypes(node.type === 'MemberExpression' ? node.object : node.callee);
  return node.type === 'Identifier' && names.has(node.name);
}
