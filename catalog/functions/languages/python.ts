import wasm from '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm';
import { field, textOf, type Declaration, type Node } from '../grammar/grammar.js';
import { readWith } from '../grammar/read-with.js';
import type { Language } from './language.js';

const FRAMEWORK_NAME = /^(?:__\w+__|main|(?:lambda_)?handler|upgrade|downgrade|create_app|pytest_\w+)$/;
/** A route, a command, a fixture, a validator or the second half of a property. */
const FRAMEWORK_DECORATOR =
  /^@(?:[\w.]*\b(?:override|abstractmethod|fixture|receiver|api_view|\w*validator)|[\w.]+\.(?:route|get|post|put|patch|delete|websocket|command|register|setter|deleter))\b/m;
/** These have no methods to override. */
const PLAIN_BASE =
  /^(?:\w+\.)*(?:object|ABC|Generic|BaseModel|NamedTuple|TypedDict|\w*Enum|Exception)\b|^metaclass\s*=/;

const isInSubclass = ({ within }: Declaration): boolean =>
  field(within.at(-1)?.node, 'superclasses')?.namedChildren.some(({ text }) => !PLAIN_BASE.test(text)) ?? false;

const importedNames = (node: Node): string[] =>
  node.childrenForFieldName('name').map((name) => (field(name, 'name') ?? name).text);

export const python: Language = {
  name: 'Python',
  family: 'python',
  extensions: ['py'],
  interpreter: /^python$/,
  testFile: /(?:^|\/)(?:conftest|tests?)\.py$/,
  generatedFile: /_pb2(?:_grpc)?\.py$|(?:^|\/)(?:\.?venv|site-packages)\/|(?:^|\/)migrations\/\d+_\w+\.py$/,
  declarationLine: /^(?:async\s+)?def\s+([^\s([]+)|^(\w+)\s*=\s*lambda\b/,
  ...readWith(() => ({
    wasm,
    kinds: {
      function_definition: 'function',
      class_definition: 'class',
      type_alias_statement: 'type',
      assignment: (node) => (field(node, 'left')?.type === 'identifier' ? 'variable' : undefined),
    },
    nameOf: (node) => field(node, 'left')?.descendantsOfType('identifier')[0],
    heldBy: (node) => (field(node, 'right')?.type === 'lambda' ? field(node, 'right') : undefined),
    comments: ['comment'],
    decorators: ['decorator'],
    docstringOf: ({ firstNamedChild: first }) =>
      first?.type === 'expression_statement' && first.firstChild?.type === 'string' ? first : undefined,
    imports: {
      import_statement: (node) => importedNames(node).map((module) => ({ module, names: [] })),
      import_from_statement: (node) => [{ module: textOf(node, 'module_name'), names: importedNames(node) }],
    },
    isExported: (found) => [found, ...found.within].every(({ name }) => !/^_(?!_\w+__$)/.test(name)),
    isDictated: ({ name, head, node }) =>
      FRAMEWORK_NAME.test(name) || FRAMEWORK_DECORATOR.test(head) || node.text.includes(`super().${name}(`),
    mayOverride: (found) => isInSubclass(found) && !found.head.includes('@staticmethod'),
    isTest: ({ node }) => /TestCase\b/.test(textOf(node, 'superclasses')),
    isStub: ({ head }) => /^@(?:\w+\.)?overload\b/m.test(head),
    tokens: {
      binders: [
        'parameters',
        'lambda_parameters',
        'assignment.left',
        'for_statement.left',
        'for_in_clause.left',
        'as_pattern_target',
        'named_expression.name',
        'function_definition.name',
      ],
      notBound: ['attribute', 'subscript', 'default_parameter.value', 'typed_default_parameter.value'],
      outerName: /^(?:self|cls)$/,
      members: ['keyword_argument.name'],
      annotations: ['type'],
      strings: ['string_content', 'format_specifier'],
      numbers: /^(?:integer|float)$/,
      blocks: ['block'],
      result: 'return_type',
    },
  })),
};
