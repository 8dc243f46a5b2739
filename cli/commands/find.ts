import type { Findings } from '../../catalog/functions/catalog.lazy.js';
import type { SourceTree } from '../../catalog/functions/claimed-file.js';
import { dryLine, nameParts } from '../../catalog/functions/outline.js';
import { anchorPath, portablePath, statOf } from '../../base/paths.js';
import { defineCommand, JSON_FLAG, UsageError } from '../command.js';
import { treeToSearch } from '../project/project.js';
import { paint, plain, print, printError, printJson } from '../output/terminal.js';

const DEFAULT_LIMIT = 10;
const MAX_QUERY_LENGTH = 200;
const TIME_LIMIT_S = 20;

function printFindings(query: string, { functions, incomplete, skipped }: Findings, nothing: string): void {
  for (const { file, name, signature, summary } of functions) {
    const remark = [signature, summary].filter(Boolean).join(' - ');
    print(plain(dryLine(file, name)) + (remark ? paint('dim', `  # ${plain(remark)}`) : ''));
  }
  // Notes go to stderr, so that stdout can be pasted into a sheet whole.
  for (const { file, cause } of skipped.slice(0, 3)) printError(`${file} may declare it, but ${cause}.`);
  if (incomplete === 'time')
    printError(`The search ran out of time, so it may have missed "${query}". \`preflight index\` speeds it up.`);
  else if (incomplete === 'damaged-index')
    printError(`The index is damaged, so the search may have missed "${query}". \`preflight index\` repairs it.`);
  else if (incomplete === 'flood')
    printError(`Too many names are like "${query}" to compare them all. A longer name narrows the search.`);
  else if (functions.length === 0) printError(nothing);
}

async function findExample(tree: SourceTree, example: string, limit: number): Promise<Findings> {
  const [typed = '', ...parts] = example.split('::').map((part) => part.trim());
  // As typed in this folder, or as a DRY line has it.
  const here = anchorPath(portablePath(process.cwd()), typed);
  const name = parts.join('.').replace(/\(\)$/, '') || undefined;
  const { findLike } = await import('../../catalog/functions/catalog.lazy.js');
  const findings = await findLike(tree, statOf(here) ? here : typed, name, limit);
  if ('cause' in findings) throw new UsageError(`${typed} ${findings.cause}.`);
  return findings;
}

export default defineCommand({
  summary: 'List the functions that a name or a few words describe, as DRY lines',
  operands: ['[QUERY]'],
  flags: {
    like: { value: 'FILE[::NAME]', help: "list the functions most like this one, or like the file's" },
    limit: { value: 'N', help: `print at most N functions (default ${DEFAULT_LIMIT})` },
    ...JSON_FLAG,
  },

  async run({ like, limit = String(DEFAULT_LIMIT), json }, [typed]) {
    const query = (like ?? typed ?? '').trim().replace(/\(\)$/, '');
    if (like !== undefined && typed !== undefined) throw new UsageError('Give either QUERY or --like, not both.');
    if (nameParts(query).length === 0 || (!like && query.length > MAX_QUERY_LENGTH) || query.includes('\n')) {
      throw new UsageError(
        `Give a function's name, a part of one, or words in quotes, of at most ${MAX_QUERY_LENGTH} characters; or --like FILE.`,
      );
    }
    if (!/^[1-9]\d*$/.test(limit)) throw new UsageError(`--limit takes a whole number from 1, not "${limit}".`);
    const { root, stateDir } = await treeToSearch();
    const deadline = performance.now() + TIME_LIMIT_S * 1000;
    const tree = { root, stateDir, timeLeft: (): number => deadline - performance.now() };
    const { findFunctions } = await import('../../catalog/functions/catalog.lazy.js');
    const findings = await (like ? findExample : findFunctions)(tree, query, Number(limit));
    const functions = findings.functions.map((found) => ({ ...found, dry: dryLine(found.file, found.name) }));
    const nothing = /\s/.test(query)
      ? `No function matches "${query}". Try other words.`
      : `No function is named "${query}" or near it. Try one word of the name, or say in a few words what it does.`;
    if (json) printJson({ ...findings, functions });
    else printFindings(query, findings, like ? `No function is like ${query}.` : nothing);
    return functions.length > 0 ? 0 : 1;
  },
});
