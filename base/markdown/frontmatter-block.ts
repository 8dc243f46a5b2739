// Finds the block without a library, so that a reader of headings need not load a YAML parser.

const OPENING = /^(\s*\n)?---([^\S\n]*[A-Za-z]*)[^\S\n]*\n/;
const CLOSING = /^---[^\S\n]*$/m;

interface FrontmatterBlock {
  /** Whether blank lines come first, which hides the block from most programs. */
  late: boolean;
  /** The word after the opening dashes, as in `---js`. Usually empty. */
  language: string;
  /** The lines between the dashes. Undefined if the block is never closed. */
  source: string | undefined;
  /** Where the closing dashes end. */
  end: number;
}

/** Without a BOM, and with `\n` line ends. */
export const tidyText = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** `text` has been through `tidyText`. */
export function findFrontmatter(text: string): FrontmatterBlock | undefined {
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const rest = text.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  return {
    late: opening[1] !== undefined,
    language: opening[2]?.trim() ?? '',
    source: closing ? rest.slice(0, closing.index) : undefined,
    end: closing ? opening[0].length + closing.index + closing[0].length : 0,
  };
}
