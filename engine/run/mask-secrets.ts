const MASK = '***';
const SECRET_NAME = String.raw`[\w-]{0,40}(?:token|secret|pass(?:wd|word|phrase)|_pass|_pwd|api[_-]?key|[_-]key|credentials?|authorization|cookie|_auth|_pat)(?:[_-][\w-]{0,20})?`;
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|[^\s"'&;|]+)`;

// Compiled only for a command that holds one of the hints, since most hold none.
const HINTS =
  /token|secret|pass|pwd|key|credential|auth|cookie|_pat|bearer|login|sql|:\/\/|-u|sk[-_]|gh._|glpat|xox|akia|asia|aiza|npm_|hf_|eyj|[\w+]{32}/i;

const rules = (): [RegExp, string][] => [
  [/\b(Bearer|Basic|(?<=: ?)token) +[\w.~+/=-]{6,}/gi, `$1 ${MASK}`],
  // A quoted header's value runs to the quote, whatever its scheme or its number of cookies.
  [/(["'](?:Authorization|Cookie): *)(?! |(?:Bearer|Basic|token) \*)[^"'\n]+/gi, `$1${MASK}`],
  [new RegExp(String.raw`(\b${SECRET_NAME}\\?["']?(?:=|: *))(?!(?:Bearer|Basic|token) \*)${VALUE}`, 'gi'), `$1${MASK}`],
  [new RegExp(String.raw`((?:^|\s)--?${SECRET_NAME} +)(?!-)${VALUE}`, 'gi'), `$1${MASK}`],
  [
    new RegExp(String.raw`(\b(?:set|secret) +\S{0,80}(?:token|secret|password|key)\w{0,20} +)(?!-)${VALUE}`, 'gi'),
    `$1${MASK}`,
  ],
  [new RegExp(String.raw`(\b(?:login|mysql\w*|sshpass)\b[^|;&\n]{0,200}?\s-p *)${VALUE}`, 'g'), `$1${MASK}`],
  [/(:\/\/[^\s/:@]*:)[^\s/@]+@/g, `$1${MASK}@`],
  [/(https?:\/\/)[\w.-]{16,}@/g, `$1${MASK}@`],
  [/((?:^|\s)(?:-u|--user)[ =]?["']?[^\s:"']+:)[^\s"']+/g, `$1${MASK}`],
  [
    /\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AIza)[\w-]{16,}|\b(?:AKIA|ASIA)[A-Z0-9]{12,}|\beyJ[\w-]{8,}\.[\w.-]+/g,
    MASK,
  ],
  [/(?<![\w+/.-])(?=[\w+]*[a-z])(?=[\w+]*[A-Z])(?=(?:[a-zA-Z_+]*\d){3})[\w+]{32,}={0,2}(?![\w+/.-])/g, MASK],
];

/** Hides what looks like a token or password. It goes by names and well-known shapes, so an unusual secret can slip by. */
export const maskSecrets = (text: string): string =>
  HINTS.test(text)
    ? rules().reduce((masked, [pattern, replacement]) => masked.replace(pattern, replacement), text)
    : text;
