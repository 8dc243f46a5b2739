import { digest } from '../../base/digest.js';
import { clip } from '../../base/text.js';
import { ownName } from './outline.js';
import type { ParsedFile, ParsedFunction, Token } from './parsed-function.js';

/** A function as the catalog keeps it. Of a long one, `tokens` holds the start. */
export interface CatalogFunction extends Omit<ParsedFunction, 'comment' | 'test'> {
  file: string;
  /** The prose at the start of its comment. */
  summary: string;
  /** Equal for two bodies that differ only in the names they declare, types, comments and layout. */
  shape: string;
  /** How much its body holds: the tokens, less types and brackets. */
  size: number;
  /** It uses the locals of a function around it, so it can't be moved out as it is. */
  closure: boolean;
}

const MAX_TOKENS = 400;
const MAX_TOKEN_LENGTH = 100;
const MAX_SUMMARY_LENGTH = 300;
const WEIGHTLESS = new Set([')', ']', '{', '}', '((', ':', '</>']);

export const isSelf = (token: Token | undefined): boolean => token?.text === 'this' || token?.text === 'self';

function shapeOf(found: ParsedFunction, body: Token[]): string {
  // Parameters count apart from locals, so that an unused one at the end changes nothing.
  const labels = new Map(found.parameters.map((name, place) => [name, `p${place}`]));
  const name = ownName(found);
  let [shape, locals] = ['', 0];
  for (const [place, { kind, text }] of body.entries()) {
    const isOwnName =
      text === name && (kind === 'member' ? isSelf(body[place - 2]) : kind === 'outer' && !found.path[1]);
    if (kind === 'local' && !labels.has(text)) labels.set(text, `l${locals++}`);
    shape += kind === 'local' ? `${labels.get(text)}\0` : isOwnName ? 'own\0' : `${kind}${text}\0`;
  }
  return digest(shape);
}

/** Up to the first tag such as `@param`, without lines meant for tools. */
function summaryOf(comment: string): string {
  const prose = comment.replace(/^\s*(?:@(?:public|internal|beta)\b|(?:eslint|biome|prettier|preflight)-\w+.*)/gm, '');
  const [start = ''] = prose.split(/^\s*(?:@(?!desc)\w|:param|Args:|```)/m);
  return clip(start.replace(/\s+/g, ' ').trim(), MAX_SUMMARY_LENGTH);
}

const localsOf = ({ parameters, tokens }: ParsedFunction): Set<string> =>
  new Set([
    ...parameters,
    ...tokens.filter(({ kind }) => kind === 'local').map(({ text }) => text.split('#')[0] ?? ''),
  ]);

/** The functions of one file, less its tests. Each keeps its `comment`, which the index doesn't store. */
export function catalogFunctions(file: string, { functions }: ParsedFile): (CatalogFunction & { comment: string })[] {
  let around: { of: ParsedFunction; locals?: Set<string> } | undefined;
  return functions
    .filter(({ test }) => !test)
    .map((found) => {
      if (!found.nested) around = { of: found };
      // A function in an unnamed one, such as a callback, has no known surroundings.
      const outer = found.nested && around && found.endLine <= around.of.endLine ? around : undefined;
      const locals = outer && (outer.locals ??= localsOf(outer.of));
      const body = found.tokens.filter(({ kind }) => kind !== 'type');
      const isTaken = ({ kind, text }: Token): boolean =>
        kind === 'outer' && text !== ownName(found) && !!locals?.has(text);
      return {
        ...found,
        file,
        summary: summaryOf(found.comment),
        shape: shapeOf(found, found.typed ? found.tokens : body),
        size: body.filter(({ kind, text }) => kind !== 'syntax' || !WEIGHTLESS.has(text)).length,
        closure: found.nested && (!locals || body.some(isTaken)),
        tokens: found.tokens
          .slice(0, MAX_TOKENS)
          .map((token) =>
            token.text.length > MAX_TOKEN_LENGTH ? { ...token, text: clip(token.text, MAX_TOKEN_LENGTH) } : token,
          ),
      };
    });
}
