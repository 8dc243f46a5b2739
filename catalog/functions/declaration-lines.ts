import { clip } from '../../base/text.js';
import type { Language } from './languages.js';
import { emptyOutline, type Outline } from './outline.js';

type LineLanguage = Exclude<Language, 'script' | 'component'>;

interface LineSyntax {
  /** Comments and strings, in which a declaration is only text. One left open runs to the end, which keeps the scan linear. */
  inert: RegExp;
  /** Has the group `name`, and may have `owner`. */
  declaration: RegExp;
  /** Opens a block whose deeper-indented functions belong to the group `owner`. */
  block?: RegExp;
}

const SYNTAX: Record<LineLanguage, LineSyntax> = {
  python: {
    inert: /#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
    declaration: /^\s*(?:async\s+)?def\s+(?<name>[^\s([]+)\s*(?=[([])/,
    block: /^\s*class\s+(?<owner>[^\s([:]+)/,
  },
  go: {
    inert: /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g,
    declaration: /^func\b\s*(?:\(\s*(?:\w+\s+)?\*?(?<owner>\w+)[^)]*\)\s*)?(?<name>[^\s([]+)\s*(?=[([])/,
  },
  rust: {
    inert: /\/\/.*|\/\*[^]*?(?:\*\/|$)|\br(#*)"[^]*?(?:"\1|$)|'(?:\\.|[^'\\])'|"(?:\\[^]|[^"\\])*"/g,
    declaration:
      /^\s*(?:(?:pub(?:\([^)]*\))?|default|const|async|unsafe|extern)\s+)*fn\s+(?:r#)?(?<name>[^\s(<]+)\s*(?=[(<])/,
    block:
      /^\s*(?:(?:pub(?:\([^)]*\))?|unsafe)\s+)*(?:impl(?:<.*?>)?\s+(?:.*\sfor\s+)?(?:\w+::)*|trait\s+|mod\s+)(?<owner>\w+)/,
  },
  shell: {
    inert: /(?<!\S)#.*|\(\(.*|"[^"\n]*"|'[^'\n]*'|(?<!<)<<-? *['"\\]?([A-Za-z_][\w-]*)[^]*?(?:\n\t*\1(?=\n)|$)/g,
    declaration: /^\s*(?:function\s+(?=[\w:.-]+\s*(?:[({]|$))|(?=[\w:.-]+\s*\(\s*\)))(?<name>[\w:.-]+)/,
  },
};

/** Spaces in place of everything but line ends, so that lines and columns stay. */
export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** The functions of a language that has no parser here. */
export function outlineByLines(language: LineLanguage, source: string): Outline {
  const { inert, declaration, block } = SYNTAX[language];
  const text = source.replaceAll('\r\n', '\n');
  const lines = text.split('\n');
  const outline = emptyOutline();
  let blocks: { owner: string; indent: number }[] = [];
  for (const [index, line] of text.replace(inert, blank).split('\n').entries()) {
    const indent = line.search(/\S/);
    if (indent < 0 || /^\s*(?:where\b|[{)])/.test(line)) continue;
    blocks = blocks.filter((open) => open.indent < indent);
    const opened = block?.exec(line)?.groups?.owner;
    if (opened) blocks.push({ owner: opened, indent });
    const match = declaration.exec(line);
    if (!match?.groups?.name) continue;
    const owner = match.groups.owner ?? blocks.at(-1)?.owner;
    const signature = (lines[index] ?? '')
      .slice(match[0].length, line.trimEnd().length)
      .replace(/\s*(?:\{.*|:)$/, '')
      .trim();
    const path = [...(owner ? [owner] : []), ...match.groups.name.split(/::|\./)];
    outline.functions.push({ path, line: index + 1, signature: clip(signature, 100), exported: true });
  }
  return outline;
}
