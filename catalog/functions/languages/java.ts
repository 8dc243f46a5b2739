import wasm from '@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm';
import { field, type Kind, type Node } from '../grammar/grammar.js';
import { readWith } from '../grammar/read-with.js';
import type { Import } from '../parsed-function.js';
import type { Language } from './language.js';

const PLATFORM_NAME =
  /^(?:main|equals|hashCode|toString|clone|compareTo|close|iterator|readObject|writeObject|readResolve|writeReplace)$/;
const FRAMEWORK_ANNOTATION =
  /@(?:Override|Bean|PostConstruct|PreDestroy|\w+Mapping|GET|POST|PUT|PATCH|DELETE|\w+Listener|ExceptionHandler)\b/;

const modifiersOf = (node: Node | null): string => (node?.firstChild?.type === 'modifiers' ? node.firstChild.text : '');

function variableKind({ parent }: Node): Kind | undefined {
  const modifiers = modifiersOf(parent);
  const isConstant = /\bstatic\b/.test(modifiers) && /\bfinal\b/.test(modifiers);
  return isConstant || parent?.type === 'constant_declaration' ? 'constant' : 'variable';
}

function imported({ text }: Node): Import[] {
  const [, module, name = '*'] = /^import\s+(?:static\s+)?([\w.]+)\.(\w+|\*)/.exec(text) ?? [];
  return module ? [{ module, names: name === '*' ? [] : [name] }] : [];
}

export const java: Language = {
  name: 'Java',
  family: 'java',
  extensions: ['java'],
  testFile: /[a-z\d](?:Tests?|TestCase|IT)\.java$|(?:^|\/)src\/\w+Test\/.*\.java$/,
  generatedFile: /(?:^|\/)generated-(?:test-)?sources\/|(?:OuterClass|Grpc)\.java$/,
  // A type, then a name and its bracket, where nothing before makes it a call.
  // Its letter classes take half a millisecond to build, which a write to another language shouldn't pay.
  get declarationLine() {
    return /^(?!(?:return|throw|else|new|case|yield|assert)\b|[*/])(?:@[\w.]+\([^()]*\)\s*|[^=();"])*?[\p{L}\w>\]](?<!\b(?:new|return|else|throw)|->|\s>+)\s+(?!(?:if|for|while|switch|synchronized|try|new)\b)([\p{L}\w$]+)\s*\(|^([\p{L}\w$]+)\((?!new )(?:final )?[\w.]+(?:<.*>|\[\])* \w/u;
  },
  ...readWith(() => ({
    wasm,
    kinds: {
      method_declaration: (node) =>
        field(node, 'body') || /\bnative\b/.test(modifiersOf(node)) ? 'function' : 'signature',
      class_declaration: 'class',
      record_declaration: 'class',
      enum_declaration: 'class',
      interface_declaration: 'type',
      annotation_type_declaration: 'type',
      variable_declarator: variableKind,
      constructor_declaration: 'closure',
      static_initializer: 'closure',
      class_body: ({ parent }) => (parent?.type.endsWith('_declaration') ? undefined : 'closure'),
    },
    comments: ['line_comment', 'block_comment'],
    imports: { import_declaration: imported },
    isExported: ({ head, within }) =>
      within.at(-1)?.kind === 'type' ? !/\bprivate\s/.test(head) : /\bpublic\s/.test(head),
    isDictated: ({ name, head, within }) =>
      PLATFORM_NAME.test(name) || FRAMEWORK_ANNOTATION.test(head) || within.at(-1)?.node.type === 'class_body',
    mayOverride: ({ head, within }) =>
      !/\b(?:static|private)\s/.test(head) &&
      ['superclass', 'interfaces'].some((name) => field(within.at(-1)?.node, name)),
    isTest: ({ head }) => /@(?:Parameterized|Repeated)?Test\b/.test(head),
    typed: true,
    tokens: {
      binders: [
        'formal_parameter.name',
        'variable_declarator.name',
        'catch_formal_parameter.name',
        'enhanced_for_statement.name',
        'instanceof_expression.name',
        'resource.name',
        'inferred_parameters',
        'lambda_expression.parameters',
      ],
      annotations: ['formal_parameter.type', 'local_variable_declaration.type', 'enhanced_for_statement.type'],
      strings: ['string_fragment', 'multiline_string_fragment', 'escape_sequence', 'character_literal'],
      numbers: /_(?:integer|floating_point)_literal$/,
      result: 'type',
    },
  })),
};
