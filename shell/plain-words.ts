export interface PlainCommand {
  words: string[];
  /** Apart from `2>&1`. */
  redirects: { operator: string; target: string }[];
  /** The operator that follows. */
  next?: string;
}

const MAX_LENGTH = 1000;
const TOKEN =
  / *(?:(&&|\|\||[;|])|(?:2>&1|(2?>>?) ?([\w./][\w./-]*)|((?:[\w@%+=:,./^-]~?|'[^'\0]*'|"[^"$`\\\0]*")+))(?![^ ;|&]))/y;

const unquote = (word: string): string =>
  word.includes("'") || word.includes('"') ? word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2') : word;

/** The commands of a line that has no expansion and no group. */
export function splitCommands(line: string): PlainCommand[] | undefined {
  if (line.length > MAX_LENGTH) return undefined;
  let command: PlainCommand = { words: [], redirects: [] };
  const commands = [command];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length;) {
    const token = TOKEN.exec(line);
    if (!token) return undefined;
    const [, next, operator, target = '', word] = token;
    if (word) command.words.push(unquote(word));
    else if (operator) command.redirects.push({ operator, target });
    else if (next) {
      command.next = next;
      commands.push((command = { words: [], redirects: [] }));
    }
  }
  return commands;
}
