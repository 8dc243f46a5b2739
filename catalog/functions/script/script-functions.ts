import type TS from 'typescript';
import { clip } from '../../../base/text.js';
import type { ParsedFile, ParsedFunction } from '../parsed-function.js';
import { ts } from '../syntax/typescript.js';
import { unoptimised } from '../unoptimised.js';
import { exportedNames, importsOf } from './module-names.js';
import { namedFunctions, type NamedFunction } from './named-functions.js';
import { hasModifier, Kind, namesBoundBy, parametersOf, type FunctionNode } from './nodes.js';
import { tokensOf } from './tokens.js';

const MAX_SIGNATURE_LENGTH = 100;
/** What Next.js, Remix, SvelteKit, Astro, serverless runtimes and editors look for among a module's exports. */
const FRAMEWORK_EXPORT =
  /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL|(?:client)?(?:[lL]oader|[aA]ction)|meta|links|headers|load|handle|handleError|handler|middleware|proxy|register|shouldRevalidate|ErrorBoundary|HydrateFallback|Layout|generate(?:Metadata|StaticParams|Viewport|Sitemaps)|get(?:ServerSide|Static|Initial)(?:Props|Paths)|onRequest\w*|(?:de)?activate|setup|teardown|up|down)$/;
/** A file whose default export is a page by virtue of where it lies. */
const ROUTE_FILE =
  /(?:^|\/)(?:pages|routes)\/|(?:^|\/)(?:page|layout|loading|error|not-found|template|route|root)\.\w+$/;

function signatureOf({ typeParameters, parameters, type }: FunctionNode, source: TS.SourceFile): string {
  const list = (nodes: readonly TS.Node[]): string => nodes.map((node) => node.getText(source)).join(', ');
  const text = `${typeParameters ? `<${list(typeParameters)}>` : ''}(${list(parameters)})${type ? `: ${list([type])}` : ''}`;
  return clip(text.replace(/\s+/g, ' '), MAX_SIGNATURE_LENGTH);
}

/** The comments above `holder` that no blank line parts from it. */
function commentAbove(holder: TS.Node, source: TS.SourceFile): string {
  const comments: string[] = [];
  let next = holder.getStart(source);
  for (const { pos, end } of ts.getLeadingCommentRanges(source.text, holder.pos)?.reverse() ?? []) {
    const comment = source.text.slice(pos, end);
    const isParted = /\n\s*\n/.test(source.text.slice(end, next));
    if (isParted && (comments.length > 0 || pos === 0 || !comment.startsWith('/**'))) break;
    comments.unshift(
      comment
        .replace(/\*+\/$/, '')
        .replace(/^[ \t]*(?:\/\/+|\/?\*+) ?|\r/gm, '')
        .trim(),
    );
    next = pos;
  }
  return comments.join('\n');
}

/** Of overloads, the first signature has the comment and the last has the body. */
function firstOverloads({ statements }: TS.SourceFile): Map<TS.Node, TS.Node> {
  const firsts = new Map<TS.Node, TS.Node>();
  for (const [place, node] of statements.entries()) {
    const last = statements[place - 1];
    if (last && ts.isFunctionDeclaration(last) && !last.body && ts.isFunctionDeclaration(node))
      if (last.name?.text === node.name?.text) firsts.set(node, firsts.get(last) ?? last);
  }
  return firsts;
}

function readFunctions(file: string, text: string): ParsedFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const { TS, TSX, JSX } = ts.ScriptKind;
  const kind = /\.[cm]?ts$/i.test(file) ? TS : /\.tsx$/i.test(file) ? TSX : JSX;
  const source = ts.createSourceFile(file, text, options, false, kind);
  const lineAt = (position: number): number => source.getLineAndCharacterOfPosition(position).line + 1;
  const [exports, overloads] = [exportedNames(source), firstOverloads(source)];

  function describe({
    path,
    node,
    name,
    holder,
    nested,
    hidden,
    dictated,
    mayOverride,
  }: NamedFunction): ParsedFunction {
    const exported = !nested && !hidden && exports.has(path[0]);
    const isPage = ROUTE_FILE.test(file) && (ts.isExportAssignment(holder) || hasModifier(holder, Kind.DefaultKeyword));
    return {
      path,
      line: lineAt(name.getStart(source)),
      endLine: lineAt(node.end),
      signature: signatureOf(node, source),
      comment: commentAbove(overloads.get(holder) ?? holder, source) || commentAbove(holder, source),
      exported,
      nested,
      dictated: dictated || isPage || path.join() === 'main' || (exported && FRAMEWORK_EXPORT.test(path.join())),
      mayOverride,
      parameters: parametersOf(node).flatMap((parameter) => namesBoundBy(parameter.name)),
      tokens: tokensOf(node),
    };
  }

  const { functions, aliases } = namedFunctions(source);
  const { parseDiagnostics } = source as TS.SourceFile & { parseDiagnostics: unknown[] };
  return {
    functions: functions.map(describe),
    imports: importsOf(source),
    aliases,
    broken: parseDiagnostics.length > 0,
  };
}

/** The functions of a TypeScript or JavaScript file. `file` decides whether `<T>` opens JSX. Throws if it is nested too deeply. */
export const scriptFunctions = (file: string, text: string): ParsedFile => unoptimised(() => readFunctions(file, text));
