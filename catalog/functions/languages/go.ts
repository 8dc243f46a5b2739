import wasm from '@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm';
import { field, textOf } from '../grammar/grammar.js';
import { readWith } from '../grammar/read-with.js';
import type { Language } from './language.js';

/** Go doesn't say which interface a method serves. These are the standard library's. */
const INTERFACE_METHOD =
  /^(?:String|GoString|Format|Error|Unwrap|Is|As|Len|Less|Swap|Push|Pop|Read|Write|Close|Seek|Flush|ReadAt|WriteAt|ReadFrom|WriteTo|ServeHTTP|RoundTrip|Scan|Value|(?:Unm|M)arshal\w+)$/;

export const go: Language = {
  name: 'Go',
  family: 'go',
  extensions: ['go'],
  testFile: /(?:^|\/)testdata\/.*\.go$/,
  generatedFile: /(?:^|\/)(?:zz_generated|mock_)[^/]*\.go$|(?:\.pb\.\w+|_mock)\.go$/,
  declarationLine: /^func\s*(?:\([^)]*\)\s*)?([^\s([]+)|^(?:var\s+)?(\w+)\s*=\s*func\b/,
  ...readWith(() => ({
    wasm,
    kinds: {
      function_declaration: 'function',
      method_declaration: 'function',
      method_elem: 'signature',
      func_literal: 'closure',
      type_spec: 'type',
      type_alias: 'type',
      const_spec: 'variable',
      var_spec: 'variable',
    },
    receiverOf: (node) => field(node, 'receiver')?.descendantsOfType('type_identifier')[0]?.text,
    heldBy: (node) => {
      const [only, second] = field(node, 'value')?.namedChildren ?? [];
      return only?.type === 'func_literal' && !second ? only : undefined;
    },
    comments: ['comment'],
    imports: { import_spec: (node) => [{ module: textOf(node, 'path').slice(1, -1), names: [] }] },
    isExported: ({ name }) => /^\p{Lu}/u.test(name),
    isDictated: ({ name, node }) => (field(node, 'receiver') ? INTERFACE_METHOD : /^(?:main|init|_)$/).test(name),
    mayOverride: ({ node }) => field(node, 'receiver') !== undefined,
    typed: true,
    tokens: {
      binders: [
        'parameter_declaration.name',
        'variadic_parameter_declaration.name',
        'short_var_declaration.left',
        'range_clause.left',
        'receive_statement.left',
        'type_switch_statement.alias',
        'var_spec.name',
        'const_spec.name',
      ],
      annotations: ['parameter_declaration.type', 'variadic_parameter_declaration.type', 'var_spec.type'],
      strings: ['interpreted_string_literal_content', 'raw_string_literal_content', 'escape_sequence', 'rune_literal'],
      numbers: /^(?:int|float|imaginary)_literal$/,
      result: 'result',
    },
  })),
};
