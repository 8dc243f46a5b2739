import { createHash } from 'node:crypto';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reviewSections } from '../../../cli/commands/review/sections.js';
import { scratchFolder } from '../../support/files.js';
import { projectAt } from '../../support/project.js';

const review = (cwd, ...args) => projectAt(cwd).cli(['review', ...args]);

describe('sections', () => {
  test.each([
    ['case, emphasis and a colon', '## **summary**:\ntext'],
    ['a number', '## 2.1 Summary\ntext'],
    ['an emoji', '## ⚠️ Summary\ntext'],
    ['a setext heading', 'Summary\n=======\ntext'],
    ['frontmatter, a BOM and CRLF', '\uFEFF---\r\ntitle: x\r\n---\r\n# Summary\r\ntext'],
    ['a body in a subsection only', '## Summary\n### Part\ntext'],
    ['a body that is code, a picture or a table', '# Summary\n```\nx\n```\n# B\n![](a.png)\n# C\n|a|\n|-|'],
    ['one title under two parents', '# Summary\ntext\n# v2\n## Added\na\n# v1\n## Added\nb'],
  ])('%s is no finding', (_, text) => expect(reviewSections(text, ['Summary'])).toEqual([]));

  test('a heading in code or in a comment is missing, and a near one is named', () => {
    expect(reviewSections('# Sumary\n```\n# Summary\n```\n<!--\n# 위험\n-->', ['Summary', '위험', 'summary'])).toEqual([
      { kind: 'missing', section: 'summary', near: 'Sumary' },
      { kind: 'missing', section: '위험' },
    ]);
  });

  test('comments, rules, bare bullets and empty subsections are no body', () => {
    const text = '---\na: b\n---\n# A\n<!-- todo -->\n\n---\n\n- \n\u00a0\n## B\n# C\ntext';
    expect(reviewSections(text, [])).toEqual([
      { kind: 'empty', section: 'A', line: 4 },
      { kind: 'empty', section: 'B', line: 11 },
    ]);
  });

  test('siblings, and required sections anywhere, are duplicates', () => {
    expect(reviewSections('# Risks\na\n# Notes\nb\n## 3. Risks\nc\n# notes\nd', ['Risks'])).toEqual([
      { kind: 'duplicate', section: '3. Risks', line: 5, firstLine: 1 },
      { kind: 'duplicate', section: 'notes', line: 7, firstLine: 3 },
    ]);
  });

  test('a heading with a comma is required without it', () =>
    expect(reviewSections('# Risks, costs\na', ['Risks costs'])).toEqual([]));
});

describe('preflight review', () => {
  const DOCUMENT = '# Plan\n\n## Summary\n\nconfidential words\n\n## Design\n';

  test('writes findings and a receipt, and none of the text', () => {
    const root = scratchFolder({ 'my plan.md': DOCUMENT });
    const { status, stdout } = review(root, 'my plan.md', '--require', 'Summary, Risks,', '--out', 'out/report.json');
    const saved = readFileSync(`${root}/out/report.json`, 'utf8');
    expect([status, stdout]).toEqual([1, 'my plan.md: 2 findings. The report is in out/report.json.\n']);
    expect(saved).not.toContain('confidential');
    expect(JSON.parse(saved)).toMatchObject({
      version: 1,
      document: 'my plan.md',
      required: ['Summary', 'Risks'],
      ok: false,
      findings: [
        { kind: 'missing', section: 'Risks' },
        { kind: 'empty', section: 'Design', line: 7 },
      ],
      receipt: {
        program: 'preflight review',
        time: expect.stringMatching(/^\d{4}-.*Z$/),
        sha256: createHash('sha256').update(DOCUMENT).digest('hex'),
      },
    });
  });

  test('prints the findings when there is no report, with no terminal controls', () => {
    const root = scratchFolder({ 'a.md': '# \u001b[31mRed\n', 'b.md': '# B\ntext' });
    expect(review(root, 'a.md').stdout).toBe('a.md:1: "\\u001b[31mRed" is empty\na.md: 1 finding.\n');
    const clean = review(root, 'b.md', '--require', 'B', '--json');
    expect([clean.status, JSON.parse(clean.stdout).ok]).toEqual([0, true]);
  });

  test.each([
    [['gone.md', '--out', 'r.json'], 'gone.md does not exist'],
    [['wide.md', '--out', 'r.json'], 'not UTF-8'],
    [['a.md', '--require', ' , '], 'names no section'],
    [['a.md', '--out', './a.md'], 'the document itself'],
    [['a.md', '--out', 'link.json'], 'the document itself'],
    [['wide.txt', '--out', 'a.md'], 'would replace it'],
    [['a.md', '--out', '.'], 'not a file'],
    [['a.md', '--out', 'a.md/r.json'], "can't be written"],
  ])('%j is wrong use and loses nothing', (args, message) => {
    const root = scratchFolder({ 'a.md': DOCUMENT, 'wide.txt': 'x', 'wide.md': Buffer.from(DOCUMENT, 'utf16le') });
    symlinkSync('a.md', `${root}/link.json`);
    expect(review(root, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect([readFileSync(`${root}/a.md`, 'utf8'), existsSync(`${root}/r.json`)]).toEqual([DOCUMENT, false]);
  });
});
