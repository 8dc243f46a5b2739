import { findSecrets, unquoted, type Secret } from './find-secrets.js';

const MASK = '***';
// A shorter value would be found inside unrelated words, and the gaps would give it away.
const MIN_LENGTH_WITHIN_WORDS = 4;

const isAlphanumeric = (character: string = ''): boolean => /[a-z\d]/i.test(character);

/** A value that stands in code or in a list may have the punctuation after it attached. */
const readingsOf = ({ value }: Secret): string[] =>
  (/^[\\"']/.test(value) ? [value] : [value, value.replace(/,[\w.-]+=.*|[,)\]}`]{1,4}$/, '')]).map(unquoted);

/** The secrets of one call. Each is hidden wherever it stands, however it is quoted or split there. */
export class Secrets {
  private readonly values = new Set<string>();

  add(secrets: Secret[]): void {
    for (const value of secrets.flatMap(readingsOf)) if (value) this.values.add(value);
  }

  /** Marks the characters of `text` that belong to a secret. `places` are those where one was told by its name. */
  private secretCharacters(text: string, places: Secret[]): Uint8Array {
    const marks = new Uint8Array(text.length);
    for (const { start, end } of places) marks.fill(1, start, end);
    const bare = unquoted(text);
    const offsets: number[] = [];
    for (const value of this.values) {
      for (let at = bare.indexOf(value); at >= 0; at = bare.indexOf(value, at + 1)) {
        for (let index = offsets.length > 0 ? text.length : 0; index < text.length; index++)
          if (unquoted(text.charAt(index))) offsets.push(index);
        const [start = 0, last = 0] = [offsets[at], offsets[at + value.length - 1]];
        const isInWord = isAlphanumeric(text[start - 1]) || isAlphanumeric(text[last + 1]);
        if (value.length >= MIN_LENGTH_WITHIN_WORDS || !isInWord) marks.fill(1, start, last + 1);
      }
    }
    return marks;
  }

  /** The words of one command line, each with its secrets hidden. */
  hideInWords(words: string[]): string[] {
    if (this.values.size === 0) return words;
    const line = words.join(' ');
    const marks = this.secretCharacters(line, findSecrets(line));
    let offset = 0;
    return words.map((word) => {
      let shown = '';
      for (let index = 0; index < word.length; index++, offset++)
        shown += !marks[offset] ? word[index] : index > 0 && marks[offset - 1] ? '' : MASK;
      offset++;
      return shown;
    });
  }

  hide(text: string): string {
    return this.hideInWords([text])[0] ?? '';
  }
}

export function maskSecrets(text: string): string {
  const secrets = new Secrets();
  secrets.add(findSecrets(text));
  return secrets.hide(text);
}
