import { realPath, resolvePath } from '../../base/paths.js';

const MAX_HOPS = 16;

export interface RedirectRule {
  from: string;
  to: string;
  why?: string;
}

export interface Redirection {
  rule: RedirectRule;
  path: string;
}

interface Match {
  /** Deeper is more specific, and at one depth, fewer stars. */
  rank: number;
  stars: string[];
  rest: string[];
}

type RuleMatch = Match & { rule: RedirectRule };

/** `~/a`, `~/a/` and `~/a/**` are the same folder. */
export const folderOf = (side: string): string =>
  side
    .trim()
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/(\*\*)?$/, '');

/** What the segment's one star stands for, as a list of one or none. Undefined if the name doesn't match. */
function matchSegment(pattern: string, name: string): string[] | undefined {
  const [start = '', end] = pattern.split('*');
  if (end === undefined) return pattern === name ? [] : undefined;
  const fits = name.length >= start.length + end.length && name.startsWith(start) && name.endsWith(end);
  return fits ? [name.slice(start.length, name.length - end.length)] : undefined;
}

function matchFolder(folder: string, path: string): Match | undefined {
  const [wanted, names] = [folder.split('/'), path.split('/')];
  if (names.length < wanted.length) return undefined;
  const stars: string[] = [];
  for (const [at, pattern] of wanted.entries()) {
    const found = matchSegment(pattern, names[at] ?? '');
    if (!found) return undefined;
    stars.push(...found);
  }
  return { rank: wanted.length * 100 - stars.length, stars, rest: names.slice(wanted.length) };
}

/** The most specific rule with `path` on the given side. */
function bestMatch(rules: RedirectRule[], folder: (rule: RedirectRule) => string, path: string): RuleMatch | undefined {
  const matches = rules.flatMap((rule) => {
    const match = matchFolder(folder(rule), path);
    return match ? [{ ...match, rule }] : [];
  });
  return matches.sort((a, b) => b.rank - a.rank)[0];
}

/** Where a write belongs instead, if anywhere. That place is never redirected in its turn. */
export function findRedirection(
  rules: RedirectRule[],
  root: string,
  write: { named: string; path: string },
): Redirection | undefined {
  const spelled = (side: string): string => resolvePath(root, folderOf(side));
  const resolved = (side: string): string => realPath(spelled(side));
  const sides = (path: string, place: typeof spelled): (RuleMatch | undefined)[] => [
    bestMatch(rules, (rule) => place(rule.from), path),
    bestMatch(rules, (rule) => place(rule.to), path),
  ];
  const redirected = ({ rule, stars, rest }: RuleMatch): Redirection => ({
    rule,
    path: [spelled(rule.to).replace(/\*/g, () => stars.shift() ?? ''), ...rest].join('/'),
  });

  const bySpelling = (path: string): Redirection | 'original' | undefined => {
    const [from, to] = sides(path, spelled);
    if (from && from.rank >= (to?.rank ?? 0)) return redirected(from);
    return to && 'original';
  };
  const throughLinks = (): Redirection | undefined => {
    const [from, to] = sides(write.path, resolved);
    return from && from.rank > (to?.rank ?? 0) ? redirected(from) : undefined;
  };

  // The spelling decides first: where one side is a link to the other, both resolve to the same file.
  const first = bySpelling(resolvePath(root, write.named)) ?? throughLinks();
  let found = first === 'original' ? undefined : first;
  for (let hops = 0; found && hops < MAX_HOPS; hops++) {
    const next = bySpelling(found.path);
    if (typeof next !== 'object') return found;
    found = { rule: found.rule, path: next.path };
  }
  // Rules that form a circle leave nowhere to send the agent.
  return undefined;
}
