import { resolvePath, statOf } from '../../../base/paths.js';
import { errorText, readText } from '../../../base/text.js';
import { compilePolicy } from '../../../engine/policy/load-policy.js';
import { MAX_CONFIG_BYTES } from '../../../engine/policy/source.js';
import { builtIns } from '../../../hosts/built-ins.js';
import type { Policy, PolicySource } from '../../../engine/policy/policy.js';
import { CONFIG_NAME } from '../../../state/locations.js';
import { defineCommand, JSON_FLAG, UsageError } from '../../command.js';
import { parseLimit } from '../../arguments/flag-values.js';
import { parseSince, SCOPE_FLAGS, scopeTest } from '../log/filter.js';
import { count, counted, localTime, shortSession, skippedNote } from '../../output/format.js';
import { withProgress } from '../../output/progress.js';
import { requirePolicy, USER_FLAG, workingFolder } from '../../project/project.js';
import { compare, type Differences, type ListedCall } from './compare.js';
import { table, type Cell } from '../../output/table.js';
import { paint, print, printJson } from '../../output/terminal.js';

const LISTED = { text: 20, json: 10_000 };
const CALL_COLUMNS = [{ title: 'time' }, { title: 'session' }, { title: 'tool' }];

/** The file's policy as if it stood in place of the real one. A slip in it would make the answer misleading. */
async function policyIn(file: string, source: PolicySource): Promise<Policy> {
  const read = readText(resolvePath(workingFolder(), file), MAX_CONFIG_BYTES);
  if (read.problem) throw new UsageError(`${file} ${read.cause}.`);
  try {
    const policy = await compilePolicy(source, read.text, { builtIns });
    const problems = [...policy.warnings, ...policy.plugins.flatMap(({ fault }) => fault ?? [])];
    if (problems.length > 0) throw new Error(problems.join('\n'));
    return policy;
  } catch (error) {
    throw new UsageError(
      errorText(error).replaceAll(source.scope === 'project' ? CONFIG_NAME : source.configFile, () => file),
    );
  }
}

const callCells = (call: ListedCall): Cell[] => [localTime(call.time), shortSession(call), call.tool ?? ''];

function printList(titles: string[], rows: Cell[][], total: number): void {
  if (rows.length > 0) print(`\n${table([...CALL_COLUMNS, ...titles.map((title) => ({ title }))], rows, '  ')}`);
  if (total > rows.length) print(`  and ${count(total - rows.length)} more (see --limit)`);
}

function printDifferences(found: Differences): void {
  const { calls, changed, undecided } = found;
  if (calls === 0) return print('The log holds no calls to replay.');
  print(
    `Of ${counted(calls, 'call')}, ${count(changed)} would change, ${count(undecided)} can't be decided and ${count(calls - changed - undecided)} would not change.`,
  );
  const number = { title: 'calls', right: true };
  if (changed > 0) {
    const rows = found.byChange.map((row) => [count(row.calls), row.was, row.now, row.gates.join(', ')]);
    print(
      `\n${paint('bold', 'Would change')}\n${table([number, { title: 'was' }, { title: 'now' }, { title: 'gates' }], rows, '  ')}`,
    );
    printList(
      ['was', 'now', 'what'],
      found.changes.map((call) => [...callCells(call), call.was, call.now, call.subject]),
      changed,
    );
  }
  if (undecided > 0) {
    const rows = found.byCause.map((row) => [count(row.calls), row.why]);
    print(`\n${paint('bold', "Can't be decided")}\n${table([number, { title: 'why' }], rows, '  ')}`);
    printList(
      ['was', 'what'],
      found.undecidedCalls.map((call) => [...callCells(call), call.was, call.subject]),
      undecided,
    );
  }
  if (found.olderThanPolicy > 0) {
    print(
      `\nThe policy's file was edited after ${count(found.olderThanPolicy)} of these calls. If they ran under other options, give that policy with --from.`,
    );
  }
  if (found.skippedLines > 0) print(`\n${skippedNote(found.skippedLines)}`);
}

export default defineCommand({
  summary: 'Judge the logged calls under another policy, and list the verdicts that would change. Exit 1 if any would.',
  flags: {
    config: { value: 'FILE', help: 'the policy to try' },
    from: { value: 'FILE', help: 'the policy that the calls ran under (default: the one in force)' },
    ...SCOPE_FLAGS,
    limit: {
      value: 'N',
      help: `list at most this many calls of each kind, or "all" (default: ${LISTED.text}, or ${LISTED.json} with --json)`,
    },
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags) {
    if (!flags.config) throw new UsageError('--config FILE is missing. See preflight replay --help.');
    const selection = {
      since: parseSince(flags.since),
      isWanted: scopeTest(flags),
      limit: parseLimit(flags.limit, LISTED[flags.json ? 'json' : 'text']),
    };
    const inForce = await requirePolicy(flags);
    const { scope, root, configFile, folder, stateDir } = inForce;
    // Whatever the files say, the log and the sheets are where the policy in force keeps them.
    const policyOf = async (file: string): Promise<Policy> => ({
      ...(await policyIn(file, { scope, root, configFile, folder })),
      stateDir,
    });
    const comparison = {
      candidate: await policyOf(flags.config),
      earlier: flags.from ? await policyOf(flags.from) : inForce,
      earlierSince: flags.from ? -Infinity : (statOf(configFile)?.mtimeMs ?? 0),
    };
    const found = await withProgress('Replaying', (onProgress) => compare(comparison, { ...selection, onProgress }));

    if (flags.json) printJson(found);
    else printDifferences(found);
    return found.changed > 0 ? 1 : 0;
  },
});
