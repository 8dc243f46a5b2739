import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { blockState } from '../../base/markdown/block-state.js';
import { fuzzOptions } from '../support/fuzz.js';

const parser = new MarkdownIt({ html: true });
const PIECES = ['\n', '\n', '\n', ' ', '    ', '\t', '# ', '> ', '- ', '1. ', '```', '---', '<!--', '-->', 'text'];

function blocksOf(state) {
  parser.block.tokenize(state, 0, state.lineMax);
  return state.tokens.map(({ type, content, map }) => [type, content, map]);
}

test("gives the blocks that markdown-it's own state gives", () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      expect(blocksOf(blockState(parser, text))).toEqual(blocksOf(new parser.block.State(text, parser, {}, [])));
    }),
    fuzzOptions(),
  );
});
