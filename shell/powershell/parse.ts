import { MAX_DEPTH, tooDeep } from '../limits.js';

export type Token =
  | { type: 'bare' | 'literal' | 'expandable' | 'redirect'; text: string; joined: boolean }
  | { type: 'group' | 'block'; body: Statement[]; joined: boolean };

/** A pipeline: the tokens of each command in it. `after` is the operator before it. */
export interface Statement {
  commands: Token[][];
  after: string;
}

export class BadSyntax extends Error {}

const TOKEN = [
  String.raw`(?<space>[ \t\r]+|\`\r?\n|<#[^]*?#>|#.*)`,
  String.raw`@'\r?\n(?<hereLiteral>[^]*?)\r?\n'@|@"\r?\n(?<hereExpandable>[^]*?)\r?\n"@`,
  String.raw`'(?<literal>(?:[^']|'')*)'|"(?<expandable>(?:[^"\`]|\`[^]|"")*)"`,
  String.raw`(?<redirect>[\d*]?>>?(?:&\d)?)|(?<operator>&&|\|\||[;\n|])|(?<open>[$@]?\(|@?\{)|(?<close>[)}])`,
  String.raw`(?<bare>[,&=]|(?:\$\{[^}]*\}|\`[^]|[^\s'"(){};|>,&=\`$]|\$(?!\())+)`,
].join('|');

/** Enough of PowerShell's grammar to find each command and its arguments. */
export function parsePowerShell(source: string): Statement[] {
  const pattern = new RegExp(TOKEN, 'y');
  const readBody = (depth: number): Statement[] => {
    if (depth > MAX_DEPTH) throw tooDeep();
    let tokens: Token[] = [];
    const statements: Statement[] = [{ commands: [tokens], after: ';' }];
    let joined = false;
    while (pattern.lastIndex < source.length) {
      const found = pattern.exec(source)?.groups;
      if (!found) throw new BadSyntax('unterminated string');
      const { operator, open, close, bare, redirect } = found;
      const literal = found.hereLiteral ?? found.literal?.replaceAll("''", "'");
      const expandable = found.hereExpandable ?? found.expandable?.replaceAll('""', '"');
      if (close && depth === 0) throw new BadSyntax(`unexpected '${close}'`);
      if (close) return statements;
      if (open) tokens.push({ type: open.endsWith('{') ? 'block' : 'group', body: readBody(depth + 1), joined });
      else if (literal !== undefined) tokens.push({ type: 'literal', text: literal, joined });
      else if (expandable !== undefined) tokens.push({ type: 'expandable', text: expandable, joined });
      else if (bare ?? redirect)
        tokens.push({ type: bare ? 'bare' : 'redirect', text: bare ?? redirect ?? '', joined });
      else if (operator === '|') statements.at(-1)?.commands.push((tokens = []));
      // A line may end after `|` or `&&`.
      else if (operator && tokens.length > 0) statements.push({ commands: [(tokens = [])], after: operator });
      joined = !found.space && !operator && !redirect;
    }
    if (depth > 0) throw new BadSyntax('unclosed bracket');
    return statements;
  };
  return readBody(0);
}

interface Redirect {
  operator: string;
  target: Token[];
}

/** A command's own tokens, and its redirects, which may stand anywhere among them. */
export function splitRedirects(tokens: Token[]): { words: Token[]; redirects: Redirect[] } {
  const words: Token[] = [];
  const redirects: Redirect[] = [];
  let target: Token[] | undefined;
  for (const token of tokens) {
    if (token.type === 'redirect') redirects.push({ operator: token.text, target: (target = []) });
    else if (target && (target.length === 0 || token.joined) && !redirects.at(-1)?.operator.includes('&'))
      target.push(token);
    else {
      target = undefined;
      words.push(token);
    }
  }
  return { words, redirects };
}
