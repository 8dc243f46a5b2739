import {
  forEachChild,
  parse,
  type HereDoc,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { homeFolder } from '../../base/paths.js';
import { expandGlob, quotePattern, unquotePattern } from '../globs.js';
import { withinCount, withinSize } from '../limits.js';
import { asWindowsPath } from '../powershell/recognize.js';
import type { Scope } from '../scope.js';
import { showStream, streamText } from '../streams.js';
import { HOLE, OPAQUE, type Stream } from '../values.js';
import { expandBraces } from './braces.js';
import { parameterValues, variable } from './parameters.js';

/** Runs the script of a substitution in a subshell. */
export type Substitute = (scope: Scope, script: ParsedScript, stdin: Stream) => Stream;

/** Stands between the fields of a word. Like a hole, it can't be part of an argument. */
const BREAK = '\uFFFF';
/** Keeps a quoted empty string from vanishing. */
const KEEP = '\uFFFE';

/** Turns words into values, running the substitutions in them. */
export class Expander {
  /** What each `<(...)` holds, by the name that stands for it. */
  readonly pipes = new Map<string, Stream>();

  constructor(
    readonly scope: Scope,
    readonly substitute: Substitute,
  ) {}

  /** The fields of a word, as patterns that still await `expandGlob`. */
  patterns(word: Word): string[] {
    const windowsPath = word.text.includes('\\') && asWindowsPath(this.scope, word.text);
    if (windowsPath) return [windowsPath];
    const words = word.parts?.some((part) => part.type === 'BraceExpansion')
      ? expandBraces(word.text).flatMap(reparse)
      : [word];
    const fields = words.flatMap((each) => this.#word(each, true).split(BREAK));
    this.scope.effects.step(fields.length >> 2);
    return withinCount(fields.filter((field) => field !== '').map((field) => field.replaceAll(KEEP, '')));
  }

  fields(words: readonly Word[]): string[] {
    return withinCount(
      words.flatMap((word) => this.patterns(word)).flatMap((pattern) => expandGlob(this.scope, pattern)),
    );
  }

  pattern(word: Word): string {
    return this.#word(word, false).replaceAll(KEEP, '').replaceAll(BREAK, ' ');
  }

  /** As in an assignment: one value, with no splitting or globbing. */
  text(word: Word): string {
    return unquotePattern(this.pattern(word));
  }

  heredoc({ body, delimiter, operator }: HereDoc): string {
    const untab = (text: string): string => (operator === '<<-' ? text.replace(/^\t+/gm, '') : text);
    if (delimiter?.quoted) return untab(body.text);
    if (!body.parts) return untab(body.text.replace(/\\([$`\\])|\\\n/g, '$1'));
    return untab(withinSize(body.parts.map((part) => this.#values(part).join(' ')).join('')));
  }

  /** Runs the substitutions under a node whose own value doesn't matter. */
  visit(node: SyntaxNode): void {
    if (node.type === 'Script') this.substitute(this.scope, node, OPAQUE);
    else forEachChild(node, (child) => this.visit(child));
  }

  #word(word: Word, split: boolean): string {
    const pattern = word.parts
      ? withinSize(word.parts.map((part) => this.#part(part, split)).join(''))
      : quotePattern(word.value);
    this.scope.effects.step(pattern.length >> 9);
    const tilde = word.text[0] === '~' ? /^~[\w+-]*(?=\/|$)/.exec(word.text)?.[0] : undefined;
    if (!tilde) return pattern;
    return (
      quotePattern(tilde === '~' ? homeFolder() : tilde === '~+' ? this.scope.cwd : HOLE) +
      pattern.slice(pattern.indexOf('~') + tilde.length)
    );
  }

  #part(part: WordPart, split: boolean): string {
    switch (part.type) {
      case 'Glob':
        return part.kind === 'bracket' && /[$`]/.test(part.text) ? this.#values(part).join('') : part.text;
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return KEEP + quotePattern(part.value);
      case 'DoubleQuoted':
      case 'LocaleString': {
        const pieces = part.parts.map((child) => {
          const values = this.#values(child).map((value) => KEEP + quotePattern(value));
          return values.join(child.text.includes('@') ? BREAK : ' ');
        });
        return pieces.length > 0 ? pieces.join('') : KEEP;
      }
      default: {
        const text = this.#values(part).join(' ').replaceAll('\\', '\\\\');
        if (!split) return text;
        // With its own IFS, the line splits words in a way that isn't followed here.
        const separators = this.scope.variables.get('IFS')?.[0];
        if (
          separators !== undefined &&
          /\S/.test(separators) &&
          [...separators].some((letter) => text.includes(letter))
        )
          return HOLE;
        return text.replace(separators?.includes(' ') === false ? /[\t\n]+/g : /[ \t\n]+/g, BREAK);
      }
    }
  }

  #values(part: WordPart): string[] {
    const { scope } = this;
    switch (part.type) {
      case 'Literal':
        return [part.value];
      case 'SimpleExpansion': {
        const values = variable(scope, part.text.slice(1));
        return part.text === '$@' || part.text === '$*' ? values : values.slice(0, 1);
      }
      case 'ParameterExpansion':
        return scope.nested(() => parameterValues(scope, part, this));
      case 'CommandExpansion':
        return [
          part.script ? withoutFinalNewlines(streamText(scope, this.substitute(scope, part.script, OPAQUE))) : HOLE,
        ];
      case 'ProcessSubstitution': {
        const output = part.script ? this.substitute(scope, part.script, OPAQUE) : OPAQUE;
        const name = `/dev/fd/${63 + this.pipes.size}`;
        if (part.operator === '>') showStream(scope, output);
        this.pipes.set(name, output);
        return [name];
      }
      case 'BraceExpansion':
        if (!part.parts) return [part.text];
    }
    this.visit(part);
    return [HOLE];
  }
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

function reparse(text: string): Word[] {
  if (/^[\w./-]+$/.test(text)) return [{ type: 'Word', text, value: text, pos: 0, end: text.length }];
  const command = parse(`: ${text}`).commands[0]?.command;
  return command?.type === 'Command' ? command.args.filter((arg) => arg.type === 'Word') : [];
}
