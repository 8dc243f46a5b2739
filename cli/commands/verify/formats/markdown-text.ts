import { plain } from '../../../output/terminal.js';

const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
// An underscore between two letters marks nothing.
const MARKUP = /[&<>`*[\]\\|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** What a code host would turn into a link, a mention or an emoji, even with its marks escaped. */
const LINKED = /@|#\d|:\/\/|www\.|:\w+:/i;

const escape = (text: string): string =>
  plain(text).replace(MARKUP, (mark) => NAMED[mark] ?? `&#${mark.charCodeAt(0)};`);

export const code = (text: string): string => `<code>${escape(text)}</code>`;

/** Someone else's words, for anywhere but the start of a line. */
export const prose = (text: string): string =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace(/[^ ]+/g, (word) => (LINKED.test(word) ? code(word) : escape(word))))
    .join('<br>');
