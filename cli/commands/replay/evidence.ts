import { isSideFile, languageOf } from '../../../catalog/functions/languages.js';
import type { GlobSet } from '../../../base/globs.js';
import { isAbsolutePath, statOf } from '../../../base/paths.js';
import { commandForms } from '../../../shell/programs/spelling.js';
import { matchesWrite } from '../../../base/write-globs.js';
import type { RunAction } from '../../../engine/contract/actions.js';
import type { GateContext } from '../../../engine/contract/gate.js';
import { hostSettingsHit } from '../../../gates/self-protect/protected-files.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { wasCreated } from './logged-call.js';

// What the log leaves out, and which gates need it.

const LOGGED_ARGUMENTS = 23;
const LEFT_OUT = /\*\*\*|\[text\]/;

export interface Question<Options = unknown> {
  context: GateContext<Options>;
  record: AuditRecord;
  /** This agent, or its parent, may have had a sheet. */
  wroteSheet: boolean;
}

/** Why the gate can't be asked again about this call. Undefined if it can. */
type Gap<Options = never> = (question: Question<Options>) => string | undefined;

const when = (isSo: boolean, why: string): string | undefined => (isSo ? why : undefined);

function commandsGap({
  context: { options, runs, actions },
}: Question<{ rules: { run: string | string[] }[] }>): string | undefined {
  const programs = options.rules
    .flatMap(({ run }) => run)
    .map((text) => commandForms(text.trim().split(/\s+/)).at(-1)?.program.toLowerCase());
  const writes = actions.some(({ kind }) => kind === 'write');
  const isPartial = ({ args }: RunAction): boolean =>
    args.length > LOGGED_ARGUMENTS ||
    args.some((word) => (word === null ? writes && args.length === 1 : /\*\*\*|.\.\.\.$/.test(word)));
  return when(
    runs.some((run) => programs.includes(run.program.toLowerCase()) && isPartial(run)),
    'some arguments are masked or cut in the log',
  );
}

function routeGap({
  context: { options },
  record: { command = '', truncated },
}: Question<{ commands: string[] }>): string | undefined {
  const intact = command.split(LEFT_OUT)[0]?.trim() ?? '';
  const isPartial = truncated === true || LEFT_OUT.test(command);
  return when(
    isPartial && options.commands.some((allowed) => allowed.trim().startsWith(intact)),
    'the command is masked or cut in the log',
  );
}

const CONTENT = 'the log holds no file contents';

const GAPS: Record<string, Gap> = {
  commands: commandsGap,
  route: routeGap,
  'self-protect': ({ context: { writes, project } }: Question) =>
    when(
      writes.some((write) => hostSettingsHit(write, project).length > 0),
      CONTENT,
    ),
  frontmatter: ({ context: { options, writes, project } }: Question<{ rules: { paths: GlobSet }[] }>) =>
    when(
      writes.some(
        (write) =>
          write.change === 'write' && options.rules.some(({ paths }) => matchesWrite(paths, project.root, write)),
      ),
      CONTENT,
    ),
  duplicates: ({ context: { writes } }: Question) =>
    when(
      writes.some(
        ({ guarded, change, file = '' }) =>
          guarded && change === 'write' && languageOf(file) === 'script' && !isSideFile(file),
      ),
      CONTENT,
    ),
  // With no sheet at all, there is no text to miss.
  'preflight-sheet': ({ context: { writes }, wroteSheet }: Question) =>
    when(writes.some(({ guarded }) => guarded) && wroteSheet, 'the log holds no sheets'),
  'read-guard': ({ context: { reads }, record }: Question) =>
    when(
      reads.some(
        ({ path, range }) => range?.to === undefined && (statOf(path)?.mtimeMs ?? Infinity) > Date.parse(record.time),
      ),
      'the file has changed since, so its size then is not known',
    ),
  'read-before-edit': ({ context: { writes }, record }: Question) =>
    when(
      writes.some((write) => write.guarded && !wasCreated(record, write) && !statOf(write.path)),
      'the file is gone, so what it held is not known',
    ),
};

/** Gates that need nothing but the call itself. */
export const NEEDS_ONLY_THE_CALL = ['commands', 'route', 'read-only', 'redirect'];

export function gapFor(gate: string, question: Question, isPersonal: boolean): string | undefined {
  const hasRelativePath = question.record.actions?.some((action) => 'path' in action && !isAbsolutePath(action.path));
  if (isPersonal && hasRelativePath && gate !== 'commands')
    return 'the personal log does not say which folder the agent worked in';
  return (GAPS[gate] as Gap<unknown> | undefined)?.(question);
}
