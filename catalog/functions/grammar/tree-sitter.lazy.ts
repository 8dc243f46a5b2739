// The only bundle that holds tree-sitter. Import it with `await import()`, never statically.
import { emptyOutline, shortSignature, type OtherKind, type Outline } from '../outline.js';
import type { ParsedFile, ParsedFunction } from '../parsed-function.js';
import { readContents, type Placed } from './declarations.js';
import { field, type Grammar, type Kind } from './grammar.js';
import { withTrees } from './parse-trees.js';
import { readFunction } from './tokens.js';

const OTHER_KINDS: Partial<Record<Kind, OtherKind>> = { signature: 'signature', class: 'class', type: 'type' };

function signatureOf({ definition }: Placed, grammar: Grammar): string {
  const [parameters, result] = [field(definition, 'parameters'), field(definition, grammar.tokens.result)];
  const list = parameters?.text.startsWith('(') ? parameters.text : `(${parameters?.text ?? ''})`;
  const arrow = result?.previousSibling?.type === '->' ? ' -> ' : ' ';
  const isBefore = result && parameters && result.startIndex < parameters.startIndex;
  const generics = field(definition, 'type_parameters')?.text ?? '';
  return shortSignature(`${generics}${list}${result ? (isBefore ? ': ' : arrow) + result.text : ''}`);
}

const isExported = (found: Placed, grammar: Grammar): boolean => !found.nested && grammar.isExported(found);

const isSymbol = ({ kind, nested, within }: Placed): boolean =>
  !nested && kind !== 'signature' && (kind !== 'variable' || within.length === 0);

export const outlineWith = (grammar: Grammar, text: string): Promise<Outline> =>
  withTrees(grammar.wasm, grammar.simplified?.(text) ?? text, (parse) => {
    const { declarations, imports, errorLine } = readContents(grammar, text, parse);
    const outline: Outline = { ...emptyOutline(), errorLine };
    for (const name of imports.flatMap(({ names }) => names)) outline.others.set(name, 'import');
    for (const found of declarations) {
      const { path, line, endLine, kind, name } = found;
      const declared = { path, line, endLine, exported: isExported(found, grammar) };
      if (kind === 'function') {
        const [signature, otherOwner] = [signatureOf(found, grammar), grammar.otherOwnerOf?.(found)];
        outline.functions.push({ ...declared, signature });
        if (otherOwner) outline.functions.push({ ...declared, signature, path: [otherOwner, name] });
      } else {
        outline.others.set(name, OTHER_KINDS[kind] ?? 'value');
        if (isSymbol(found)) outline.symbols.push(declared);
      }
    }
    return outline;
  });

function describe(found: Placed, grammar: Grammar, text: string): ParsedFunction[] {
  const { path, line, endLine, nested, definition } = found;
  const body = found.kind === 'function' && field(definition, 'body');
  if (!body || grammar.isStub?.(found)) return [];
  const docstring = grammar.docstringOf?.(body);
  const written = docstring?.descendantsOfType(grammar.tokens.strings).map((part) => part.text) ?? [];
  const comment = [found.comment, written.join('').replace(/^[ \t]+/gm, '')].join('\n');
  return [
    {
      path,
      line,
      endLine,
      nested,
      signature: signatureOf(found, grammar),
      comment: comment.replaceAll('\r', '').trim(),
      exported: isExported(found, grammar),
      dictated: grammar.isDictated(found),
      mayOverride: grammar.mayOverride?.(found),
      typed: grammar.typed,
      test: [found, ...found.within].some((each) => grammar.isTest?.(each)),
      ...readFunction(definition, grammar, text, docstring),
    },
  ];
}

export const parseWith = (grammar: Grammar, text: string): Promise<ParsedFile> =>
  withTrees(grammar.wasm, grammar.simplified?.(text) ?? text, (parse) => {
    const { declarations, imports, errorLine } = readContents(grammar, text, parse);
    const functions = declarations.flatMap((found) => describe(found, grammar, text));
    return { functions, imports, broken: errorLine !== undefined };
  });
