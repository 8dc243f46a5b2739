import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlaceholder, noneReason, parseDryTarget, parseSheet } from '../../gates/preflight-sheet/parse.js';
import { fuzzOptions } from '../support/fuzz.js';

const any = fc.constantFrom;
const name = fc.stringMatching(/^[A-Za-z_$][\w$]{0,12}(\.[a-z]\w{0,6})?$/);
const file = fc.stringMatching(/^(src|app\/\(auth\)|app\/\[id\]|my lib|경로)\/[a-z_][\w-]{0,8}\.tsx?$/);
const prose = any('', '# Preflight', 'I will reuse what exists.', '```', '---', 'Note: the UI is small', '보고서');

const style = fc.record({
  mark: any('', '- ', '* ', '1. ', '> ', '  ', '- [x] '),
  label: any(
    (text) => `${text}:`,
    (text) => `${text.toLowerCase()} :`,
    (text) => `**${text}:**`,
    (text) => `**${text}**:`,
    (text) => `${text}：`,
  ),
  gap: any(' ', '', '\t', '\u00a0'),
  end: any('', '  '),
});

test('however a sheet is decorated, its claims are those of the clean one', () => {
  const dry = fc.record({
    file,
    name,
    quote: any('', '`'),
    line: any('', ':42'),
    colons: any(' :: ', '::'),
    tail: any('', '()', ' - reused', ' (see above)'),
  });
  const sheet = fc.record({
    dry,
    styles: fc.tuple(style, style, style),
    order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    prose,
    eol: any('\n', '\r\n'),
    bom: any('', '\ufeff'),
  });
  fc.assert(
    fc.property(sheet, ({ dry: claim, styles, order, eol, bom, prose: filler }) => {
      const { quote } = claim;
      const values = [
        ['DRY', `${quote}${claim.file}${claim.line}${quote}${claim.colons}${quote}${claim.name}${quote}${claim.tail}`],
        ['CARD', 'C3'],
        ['UI', 'store, 클릭'],
      ];
      const lines = values.map(
        ([label, value], index) =>
          styles[index].mark + styles[index].label(label) + styles[index].gap + value + styles[index].end,
      );
      const parsed = parseSheet(bom + order.flatMap((index) => [filler, lines[index]]).join(eol));
      expect({ ...parsed, dry: parsed.dry.map(parseDryTarget) }).toEqual({
        dry: [{ file: claim.file, name: claim.name }],
        card: ['C3'],
        ui: ['store, 클릭'],
      });
    }),
    fuzzOptions(500),
  );
});

test('any text parses, to claims that are single lines of it', () => {
  const pieces = fc.array(
    fc.oneof(
      any('DRY:', 'UI:', 'CARD：', '::', '**', '`', '\n', '\r', ' ', '<', '>', 'none', '-'),
      fc.string({ unit: 'binary', maxLength: 4 }),
    ),
    { maxLength: 40 },
  );
  fc.assert(
    fc.property(pieces, (parts) => {
      for (const value of Object.values(parseSheet(parts.join(''))).flat()) {
        expect(value).not.toMatch(/[\r\n]/);
        const target = parseDryTarget(value);
        if (target) expect([target.file, target.name]).not.toContain('');
        expect(isPlaceholder(value) && noneReason(value) !== undefined).toBe(false);
      }
    }),
    fuzzOptions(500),
  );
});
