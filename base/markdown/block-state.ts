import type MarkdownIt from 'markdown-it';

type Parser = InstanceType<typeof MarkdownIt>;

const [TAB, SPACE, TAB_WIDTH] = [9, 32, 4];

function countLines(text: string): number {
  // As in markdown-it, spaces after the last line end are no line.
  let count = /[^ \t]/.test(text.slice(text.lastIndexOf('\n') + 1)) ? 1 : 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/**
 * markdown-it's state for parsing the blocks of `text`, with its five tables of lines in typed arrays. In its own plain
 * arrays, 8 MiB of short lines take up to 400 MB of heap.
 */
export function blockState(parser: Parser, text: string): InstanceType<Parser['block']['State']> {
  const lineMax = countLines(text);
  const table = (): Int32Array => new Int32Array(lineMax + 1);
  const [bMarks, eMarks, tShift, sCount, bsCount] = [table(), table(), table(), table(), table()];
  for (let line = 0, start = 0; line < lineMax; line++) {
    let [at, column] = [start, 0];
    for (let code; (code = text.charCodeAt(at)) === SPACE || code === TAB; at++)
      column += code === TAB ? TAB_WIDTH - (column % TAB_WIDTH) : 1;
    const end = text.indexOf('\n', at);
    bMarks[line] = start;
    eMarks[line] = end < 0 ? text.length : end;
    tShift[line] = at - start;
    sCount[line] = column;
    start = end + 1;
  }
  bMarks[lineMax] = eMarks[lineMax] = text.length;
  const tables = { src: text, lineMax, bMarks, eMarks, tShift, sCount, bsCount };
  return Object.assign(new parser.block.State('', parser, {}, []), tables);
}
