// Faults restated from bug reports and transcripts, and the calls on the far side of each fix.
import { expect, test } from 'vitest';
import { caseRows, playRow } from '../support/case-rows.js';

test.each(caseRows('verdicts'))('row %#: $kind', (row) => expect(playRow(row).verdict).toBe(row.expected));
