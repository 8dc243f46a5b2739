import { dryLine, nameParts } from '../../catalog/functions/outline.js';
import { findFunctions, type Findings } from '../../catalog/functions/search/find-functions.js';
import { openIndex } from '../../catalog/functions/search-index/open-index.js';
import { defineCommand, JSON_FLAG, UsageError } from '../command.js';
import { treeToSearch } from '../project/project.js';
import { paint, plain, print, printError, printJson } from '../output/terminal.js';

const DEFAULT_LIMIT = 10;
const MAX_NAME_LENGTH = 200;
const LONG_SEARCH_MS = 300;
const TIME_LIMIT_S = 20;

function printFindings(name: string, { functions, incomplete, skipped }: Findings): void {
  for (const found of functions)
    print(
      plain(dryLine(found.file, found.name)) + (found.signature ? paint('dim', `  # ${plain(found.signature)}`) : ''),
    );
  // Notes go to stderr, so that stdout can be pasted into a sheet whole.
  for (const { file, cause } of skipped.slice(0, 3)) printError(`${file} may declare it, but ${cause}.`);
  if (incomplete === 'time')
    printError(
      `The search ran out of time after ${TIME_LIMIT_S} s, so it may have missed "${name}". \`preflight index\` speeds it up.`,
    );
  else if (incomplete === 'flood')
    printError(`Too many names are like "${name}" to compare them all. A longer name narrows the search.`);
  else if (functions.length === 0) printError(`No function is named "${name}" or near it. Try one word of the name.`);
}

export default defineCommand({
  summary: 'List the functions with this name or one near it, as DRY lines',
  operands: ['NAME'],
  flags: { limit: { value: 'N', help: `print at most N functions (default ${DEFAULT_LIMIT})` }, ...JSON_FLAG },

  async run({ limit = String(DEFAULT_LIMIT), json }, [typed = '']) {
    const name = typed.trim().replace(/\(\)$/, '');
    if (nameParts(name).length === 0 || name.length > MAX_NAME_LENGTH || name.includes('\n')) {
      throw new UsageError(
        `NAME must be a function's name or a part of one, of at most ${MAX_NAME_LENGTH} characters.`,
      );
    }
    if (!/^[1-9]\d*$/.test(limit)) throw new UsageError(`--limit takes a whole number from 1, not "${limit}".`);
    const { root, stateDir } = await treeToSearch();
    const deadline = performance.now() + TIME_LIMIT_S * 1000;
    // In a large tree, the parser loads while git is still searching.
    setTimeout(() => void import('../../catalog/functions/parser.lazy.js'), LONG_SEARCH_MS).unref();
    const tree = { root, stateDir, timeLeft: (): number => deadline - performance.now() };
    const index = await openIndex(tree, 'names');
    const findings = await findFunctions({ ...tree, index, name, limit: Number(limit), folder: '.' });
    if (json)
      printJson({
        ...findings,
        functions: findings.functions.map((found) => ({ ...found, dry: dryLine(found.file, found.name) })),
      });
    else printFindings(name, findings);
    return findings.functions.length > 0 ? 0 : 1;
  },
});
