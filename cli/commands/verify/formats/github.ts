import { plain, plainLines, print } from '../../../output/terminal.js';
import { inRepository, withCommit, type Outcome, type Placed } from '../outcome.js';
import { summaryOf } from './text.js';

// GitHub Actions reads these lines as commands, so nothing in a name or message may end one.

const escapeData = (text: string): string => plainLines(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => plain(text).replace(/[%:,]/g, encodeURIComponent);

export function printAnnotations(outcome: Outcome): void {
  const annotate = (level: string, entry: Placed): void => {
    const [file, title] = [inRepository(outcome, entry.file), `preflight ${entry.gate}`].map(escapeProperty);
    print(`::${level} file=${file},line=${entry.line},title=${title}::${escapeData(withCommit(entry))}`);
  };
  for (const finding of outcome.findings) annotate(finding.level, finding);
  for (const waiver of outcome.waivers) annotate('notice', { ...waiver, message: `Waived: ${waiver.message}` });
  for (const note of outcome.notes) print(`::notice title=preflight::${escapeData(note)}`);
  print(plain(summaryOf(outcome)));
}
