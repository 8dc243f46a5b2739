// Secrets are told by their name or a well-known shape, so an unusual one can slip by.

export interface Secret {
  start: number;
  end: number;
  /** As it is written, with any quotes. */
  value: string;
  /** The name that it is assigned to with `=`. */
  variable?: string;
}

// The patterns below are made and compiled only for a text that holds one of these, and most hold none.
const HINTS = [
  'token secret secure pass pw key credential auth cookie _pat bearer basic login sql maria mongo redis sudo identified',
  'curl twine zip openssl put-parameter',
  ':// -u sk- sk_ rk- rk_ glpat xox akia asia aiza npm_ hf_ eyj',
].flatMap((words) => words.split(' '));

function hasHint(text: string): boolean {
  const lower = text.toLowerCase();
  return HINTS.some((hint) => lower.includes(hint)) || (text !== '' && /gh._|[\w+]{32}/.test(lower));
}

const SECRET_NAME =
  /(?:token|secret|pass(?:wd|word|phrase|code)|(?:api|access|account|private|secret|signing|master|[_-])key|credentials?|authorization|cookie|[_-](?:pass|pwd?|auth|pat))(?:[_.-]|$)/i;
// In prose and test output these stand before a colon and a space, and mean something else.
const SHORT_NAME = /^-*(?:(?:store|key)?pass|pwd?|auth)$|^(?:PG|DB|SSH)PASS$/i;
const NAMES_A_PLACE = /(?:file|path|dir|stdin)$/i;
const NO_SECRET = /^(?:true|false|null|none|undefined|[01]|\*+|\[\w+\]|bearer|basic|)$/i;

// A string whose quotes may be escaped, as in JSON within JSON, or a bare word. Pieces may adjoin, as in 'it'\''s'.
const QUOTED = String.raw`(?<escaped>\\+["'])[^]{0,8192}?(?<!\\)\k<escaped>|\$?'[^']{0,8192}'|"(?:[^"\\]|\\[^]){0,8192}"`;
const PIECE = String.raw`[^\s"'&;|<>\\]|\\[^"\n]|'\\''|'[^\s']{0,200}'|"[^\s"]{0,200}"`;
const VALUE = String.raw`(?:${QUOTED})(?:(?=[\w\\"'])(?:${PIECE}){0,8192})?|(?:${PIECE}){1,8192}|["'][^]{1,8192}`;
const SHELL_WORD = String.raw`(?:[^\s"'&;|<>\\]|\\[^]|'[^']{0,8192}'|"(?:[^"\\]|\\[^]){0,8192}"){1,8192}`;
// A name before `=` or `:` in any common language, or a flag before a space.
const NAME = String.raw`(?<![\w.-])([\w.-]{1,100})(?:\\*["'])?[\]}]?([ \t]*(?::[=-]|=>|[?+]?=(?![=~])|:(?!:))[ \t]*|[ \t]+)`;

/** Commands and phrases that a secret follows. */
const leads = (): RegExp[] => [
  /\b(?:Bearer|Basic|(?<=: ?)token) +(?=[\w.~+/=-]{6}|\$)/gi,
  /\b(?:setx?|setenv|config|secrets?)(?: +--?\w+)* +\S{0,80}(?:token|secret|password|key)\w{0,20} +(?![-<])/gi,
  /\b(?:login|mysql\w*|mariadb\S*|mongo\w*|sshpass|twine)\b[^|;&\n]{0,200}?\s-p *(?![ -])/g,
  /\b(?:redis-cli\b[^|;&\n]{0,200}?\s-a|(?:sqlcmd|(?:un)?zip)\b[^|;&\n]{0,200}?\s-P|openssl\b[^|;&\n]{0,200}?\s-k) +/g,
  /\b(?:(?:vault|cargo) +login|add-authtoken) +(?!-)/g,
  // With -b, the password is the command's last word.
  /\bhtpasswd(?= (?:[^|;&\n]{0,200} )?-[a-zA-Z]{0,9}b)[^|;&<>\n]{0,200}? (?=(?:'[^'\n]*'|"[^"\n]*"|[^\s|;&<>)]+) *(?:$|[|;&<>)\n]))/g,
  /\s(?:-b|--cookie) +["']?[\w.-]{1,100}=(?<=\bcurl [^|;&\n]{0,500})/g,
  /\s(?:-b[ =]?|<<<|--(?:body|value)[ =]|--from-literal[ =][\w.-]{1,100}=) *(?<=\s(?:secrets?|put-parameter) [^|;&\n]{0,500})/g,
  /\s\w{1,100}=(?<=\ssecrets? +set [^|;&\n]{0,500})/g,
  /\b(?:echo|printf)(?: +(?:-n|["']?%s(?:\\n)?["']?))* +(?=[^|;&\n]{1,500}\|[^|;&\n]{0,200}(?:\b(?:secrets?|env) +(?:set|put|create|add)|sudo +-S|passwd|--password-stdin|--with-token))/g,
  /\b(?:identified +by|(?:with|encrypted) +password|ConvertTo-SecureString(?: +-String)?) +(?=\\?["'])/gi,
  /\(["']\w{0,40}(?:token|secret|password|_key)["'], *(?=["'])/gi,
  /(?:^|\s)(?:-u|--user|--proxy-user)[ =]?[^\s:"']{1,200}:(?!\d+\s|\/\/)/g,
];

/** The first group is the secret. */
const shapes = (): RegExp[] => [
  // A password may hold an @, and so may the path after it, so both readings count.
  /:\/\/[^\s/:"']{0,200}:(?!\d+[/?#])([^\s"']{1,300})(?<!\/)@/dg,
  /:\/\/[^\s/:"']{0,200}:([^\s/"']{1,300})@/dg,
  /https?:\/\/([\w.-]{16,300})@/dg,
  /\s(?:-u|--user|--proxy-user)[ =]?(?=["'])(?:'[^\s:']{1,200}:([^']+)|"[^\s:"]{1,200}:([^"]+))/dg,
  /\b((?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AIza)[\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{12,}|(?<!-)eyJ[\w-]{8,4096}\.[\w.-]+)/dg,
  /(?<![\w+/.-])(?=[\w+]{32})(?=[\w+]*[a-z])(?=[\w+]*[A-Z])(?=(?:[a-zA-Z_+]*\d){3})([\w+]{32,}={0,2})(?![\w+/.-])/dg,
];

export const unquoted = (text: string): string => text.replace(/["'\\\s]/g, '');

function isSecretName(name: string, separator: string, before: string, touchesQuote: boolean): boolean {
  if (NAMES_A_PLACE.test(name) || (separator.trim() === '' && !name.startsWith('-'))) return false;
  if (SECRET_NAME.test(name.replace(/(?<=[a-z])(?=Pass|Pwd)|(?<=Token|Secret|Password)(?=[A-Z])/g, '_'))) return true;
  if (name === 'KEY' || (name === 'key' && /[?&]/.test(before))) return separator === '=';
  return SHORT_NAME.test(name) && name !== 'PWD' && (separator !== ': ' || touchesQuote);
}

class Finder {
  readonly found: Secret[] = [];
  private readonly value = new RegExp(VALUE, 'y');
  private readonly shellWord = new RegExp(SHELL_WORD, 'y');
  private quoted: Uint8Array | undefined;

  constructor(private readonly text: string) {}

  private isQuoted(offset: number): boolean {
    if (!this.quoted) {
      this.quoted = new Uint8Array(this.text.length);
      for (const { 0: part, index } of this.text.matchAll(/\\[^]|'[^']*'?|"[^"\\]*(?:\\[^][^"\\]*)*"?/g))
        this.quoted.fill(1, index + 1, index + part.length);
    }
    return this.quoted[offset] === 1;
  }

  /** Where `pattern` ends if it is tried at `start`. That is `start` if it fails. */
  private endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.text) ? pattern.lastIndex : start;
  }

  /** The offset of the quote that closes the one at `start`, and any string that adjoins it. */
  private endOfString(start: number): number {
    return this.text.lastIndexOf(this.text.charAt(start), this.endOf(this.shellWord, start) - 1);
  }

  add(start: number, end: number, variable?: string): void {
    const value = this.text.slice(start, end);
    if (!NO_SECRET.test(unquoted(value))) this.found.push({ start, end, value, variable });
  }

  /** Takes the value that begins where `lead` has just matched, and moves `lead` past it. */
  addAfter(lead: RegExp, variable?: string): void {
    const start = lead.lastIndex;
    const isQuoted = this.isQuoted(start);
    // Such a quote closes the string that the name stands in.
    if (isQuoted && /^["'](\s|$)/.test(this.text.slice(start, start + 2))) return;
    const end = this.endOf(this.value, start);
    // Outside quotes the text may be shell or any other language, so both readings count.
    const wordEnd = isQuoted ? end : this.endOf(this.shellWord, start);
    for (const each of new Set([end, wordEnd])) this.add(start, each, variable);
    lead.lastIndex = Math.max(end, wordEnd);
  }

  addAfterEach(lead: RegExp): void {
    for (lead.lastIndex = 0; lead.test(this.text);) this.addAfter(lead);
  }

  addNamed(): void {
    const { text } = this;
    const names = new RegExp(NAME, 'g');
    for (let match; (match = names.exec(text));) {
      const [whole, name = '', separator = ''] = match;
      const [before = '', start] = [text[match.index - 1], names.lastIndex];
      // In a shell, `TOKEN= make` sets nothing.
      const isEmpty = separator.trim() === '' ? /^[-\s]/.test(text[start] ?? '') : /^= +$/.test(separator);
      if (isEmpty || !isSecretName(name, separator, before, /["']/.test(whole + text[start]))) continue;
      // A quoted header or assignment runs to its quote, whatever spaces it holds.
      const isWhole = separator === '=' || (separator.includes(':') && /-|^(authorization|cookie)$/i.test(name));
      const end = /["']/.test(before) && isWhole && !whole.includes(before) ? this.endOfString(match.index - 1) : -1;
      const scheme = /^(?:Bearer|Basic|token|ApiKey) +/i.exec(text.slice(start, start + 20))?.[0] ?? '';
      if (end > start) this.add(start + scheme.length, end);
      names.lastIndex += scheme.length;
      this.addAfter(names, separator.includes('=') ? name : undefined);
    }
  }

  addShapes(): void {
    for (const shape of shapes())
      for (const { indices } of this.text.matchAll(shape)) this.add(...(indices?.[1] ?? indices?.[2] ?? [0, 0]));
  }

  /** In `T=x; deploy --token $T`, the secret is what T was given. */
  addSources(): void {
    const followed = new Set<string>();
    // The list grows as sources are found.
    for (const { value } of this.found) {
      const name = /^\$\{?(?:env:)?(\w+)\}?$/.exec(unquoted(value))?.[1];
      if (name === undefined || followed.has(name) || followed.size >= 50) continue;
      followed.add(name);
      this.addAfterEach(new RegExp(String.raw`\b${name}(?:=| += *)`, 'g'));
    }
  }
}

/** What looks like a token or password in a command line or a piece of one. The places may overlap. */
export function findSecrets(text: string): Secret[] {
  if (!hasHint(text)) return [];
  const finder = new Finder(text);
  finder.addNamed();
  for (const lead of leads()) finder.addAfterEach(lead);
  finder.addShapes();
  finder.addSources();
  return finder.found;
}
