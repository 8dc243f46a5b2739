import { realPath, resolvePath, statOf } from '../../../base/paths.js';
import { errorText, readText } from '../../../base/text.js';
import manifest from '../../../package.json' with { type: 'json' };
import { replaceFile } from '../../../state/files.js';
import { defineCommand, JSON_FLAG, UsageError } from '../../command.js';
import { counted } from '../../output/format.js';
import { workingFolder } from '../../project/project.js';
import { fingerprint, MAX_DOCUMENT_BYTES, PROGRAM, REPORT_VERSION, type Receipt } from './receipt.js';
import { reviewSections, type Finding } from './sections.js';
import { plain, print, printJson } from '../../output/terminal.js';

const located = (path: string): string => realPath(resolvePath(workingFolder(), path));

function describeFinding(file: string, finding: Finding): string {
  const name = `"${finding.section}"`;
  if (finding.kind === 'missing')
    return `${file}: ${name} is missing${finding.near ? ` (there is "${finding.near}")` : ''}`;
  return `${file}:${finding.line}: ${name} ${finding.kind === 'empty' ? 'is empty' : `repeats line ${finding.firstLine}`}`;
}

function saveReport(out: string, document: string, report: object): void {
  const path = located(out);
  if (path === document) throw new UsageError('--out names the document itself. Give the report a file of its own.');
  const stats = statOf(path);
  if (stats && !stats.isFile()) throw new UsageError(`--out needs a file name, and ${out} is not a file.`);
  // Swapped arguments must not cost someone a document.
  if (stats && /\.(md|mdx|mdc|markdown)$/i.test(path)) {
    throw new UsageError(`${out} is a Markdown file, and the report would replace it. Use a name that ends in .json.`);
  }
  try {
    replaceFile(path, `${JSON.stringify(report, null, 2)}\n`);
  } catch (error) {
    throw new UsageError(`The report can't be written to ${out}: ${errorText(error)}`);
  }
}

export default defineCommand({
  summary: 'Check a Markdown document for missing, duplicate and empty sections.',
  operands: ['FILE'],
  flags: {
    require: { value: '"A,B"', help: 'the headings that must be there, separated by commas' },
    out: { value: 'REPORT', help: 'write the findings and a receipt to this JSON file' },
    ...JSON_FLAG,
  },
  run(flags, [file = '']) {
    const path = located(file);
    const document = readText(path, MAX_DOCUMENT_BYTES);
    if (document.problem) throw new UsageError(`${file} ${document.cause}.`);
    const time = new Date().toISOString();
    const receipt: Receipt = { program: PROGRAM, programVersion: manifest.version, time, sha256: fingerprint(path) };
    const required = (flags.require ?? '')
      .split(/[,，\n]/)
      .map((name) => name.trim())
      .filter(Boolean);
    if (flags.require !== undefined && required.length === 0)
      throw new UsageError('--require names no section. Example: --require "Summary,Risks"');

    const findings = reviewSections(document.text, required);
    const report = { version: REPORT_VERSION, document: file, required, ok: findings.length === 0, findings, receipt };
    if (flags.out !== undefined) saveReport(flags.out, path, report);
    if (flags.json) {
      printJson(report);
    } else {
      // With a report, the findings are there alone, so that a route's log can show whether they were read.
      if (flags.out === undefined) for (const finding of findings) print(plain(describeFinding(file, finding)));
      const count = findings.length > 0 ? counted(findings.length, 'finding') : 'no findings';
      print(plain(`${file}: ${count}.${flags.out === undefined ? '' : ` The report is in ${flags.out}.`}`));
    }
    return report.ok ? 0 : 1;
  },
});
