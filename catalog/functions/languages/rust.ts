import wasm from '@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm';
import { field, textOf, type Declaration, type Node } from '../grammar/grammar.js';
import { readWith } from '../grammar/read-with.js';
import type { Import } from '../parsed-function.js';
import type { Language } from './language.js';

/** An entry point, a route, or a name that another language calls. */
const FRAMEWORK_ATTRIBUTE =
  /#\[(?:\w+::|unsafe\()*(?:main|no_mangle|export_name|proc_macro\w*|panic_handler|get|post|put|patch|delete|route|command)\b/;
const TEST_ATTRIBUTE = /#\[(?:(?:\w+::)*(?:test|bench|rstest|test_case)\b|cfg\((?:all\()?test\b)/;
const NEWER_SYNTAX =
  /\[const\]|~const\b|\bconst(?= (?:unsafe )?(?:impl|trait)\b| [\w:]+(?:<.{0,80}>)? for )|\bsafe(?= (?:fn|static) )/g;

const ofTrait = ({ within }: Declaration): boolean => field(within.at(-1)?.node, 'trait') !== undefined;
const isPublic = (found: Declaration | undefined): boolean => /(?:^|\]\s*)pub\b/m.test(found?.head ?? '');

/** `Point` in `&'a geometry::Point<T>`. */
function typeName(type: Node | undefined): Node | undefined {
  const inner = field(type, 'name') ?? field(type, 'type') ?? field(type, 'trait');
  return inner ? typeName(inner) : type?.childCount === 0 || type?.type === 'primitive_type' ? type : undefined;
}

/** The paths that a `use` spells: `a::{b, c::d}` is `a::b` and `a::c::d`. */
function usedPaths(node: Node | undefined): string[] {
  if (node?.type === 'use_list') return node.namedChildren.flatMap(usedPaths);
  if (node?.type === 'scoped_use_list')
    return usedPaths(field(node, 'list')).map((path) => `${textOf(node, 'path')}::${path}`);
  return node ? [node.type === 'use_as_clause' ? textOf(node, 'path') : node.text] : [];
}

function asImport(path: string): Import {
  const [, module = path, name] = /^(.+)::([^:]+)$/.exec(path) ?? [];
  return { module, names: name === undefined || name === '*' || name === 'self' ? [] : [name] };
}

/** To the grammar a macro holds only tokens, but `cfg_if!` and its like hold whole functions. */
const withFunctions = (tokens: Node | null | undefined): Node | undefined =>
  tokens && /\bfn\s+\w/.test(tokens.text) ? tokens : undefined;

/** In a macro, `$( items )*` becomes the items alone, which the grammar can read. */
function withoutRepetitions(text: string): string {
  if (!text.includes('macro_rules!')) return text;
  const characters = text.split('');
  const open: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/\(|\)(?:[,;]?[*+?])?/g)) {
    const start = mark === '(' ? void open.push(index) : open.pop();
    if (start && mark !== ')' && text[start - 1] === '$')
      characters.fill(' ', start - 1, start + 1).fill(' ', index, index + mark.length);
  }
  return characters.join('');
}

export const rust: Language = {
  name: 'Rust',
  family: 'rust',
  extensions: ['rs'],
  testFile: /(?:^|\/)(?:benches\/.*|(?:\w+_)?tests?)\.rs$/,
  generatedFile: /(?:^|\/)target\/.*\.rs$/,
  declarationLine: /\bfn\s+([^\s(<]+)/,
  ...readWith(() => ({
    wasm,
    simplified: (text) => withoutRepetitions(text.replace(NEWER_SYNTAX, (found) => ' '.repeat(found.length))),
    kinds: {
      function_item: 'function',
      function_signature_item: 'function',
      struct_item: 'type',
      enum_item: 'type',
      union_item: 'type',
      type_item: 'type',
      trait_item: 'type',
      const_item: 'constant',
      static_item: 'constant',
      impl_item: 'owner',
      mod_item: 'owner',
    },
    nameOf: (node) => (node.type === 'impl_item' ? typeName(field(node, 'type')) : undefined),
    otherOwnerOf: ({ within }) => typeName(field(within.at(-1)?.node, 'trait'))?.text,
    unparsed: {
      macro_invocation: (node) => withFunctions(node.lastChild),
      macro_rule: (node) => withFunctions(field(node, 'right')),
    },
    comments: ['line_comment', 'block_comment'],
    decorators: ['attribute_item'],
    imports: { use_declaration: (node) => usedPaths(field(node, 'argument')).map(asImport) },
    isExported: (found) => {
      const owner = found.within.at(-1);
      return ofTrait(found) || isPublic(owner?.node.type === 'trait_item' ? owner : found);
    },
    isDictated: (found) => ofTrait(found) || /^(?:main|new)$/.test(found.name) || FRAMEWORK_ATTRIBUTE.test(found.head),
    isTest: ({ head }) => TEST_ATTRIBUTE.test(head),
    typed: true,
    tokens: {
      binders: [
        'parameter.pattern',
        'closure_parameters',
        'let_declaration.pattern',
        'let_condition.pattern',
        'for_expression.pattern',
        'match_pattern',
        'function_item.name',
      ],
      notBound: ['scoped_identifier', 'match_pattern.condition'],
      // In a pattern, a capital marks a constant or a variant.
      // Built on need, as Java's pattern is.
      get outerName() {
        return /^\p{Lu}/u;
      },
      members: ['field_identifier'],
      annotations: ['parameter.type', 'let_declaration.type'],
      strings: ['string_content', 'escape_sequence', 'char_literal'],
      numbers: /^(?:integer|float)_literal$/,
      result: 'return_type',
    },
  })),
};
