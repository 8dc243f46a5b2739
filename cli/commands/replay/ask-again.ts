import { ignoredFiles, runGit } from '../../../base/git.lazy.js';
import type { PlacedAction } from '../../../engine/contract/actions.js';
import { askGates, type Opinion } from '../../../engine/run/ask-gates.js';
import type { Gate } from '../../../engine/contract/gate.js';
import type { Hearing } from '../../../engine/run/policy-run.js';
import { objects, opinionsBefore } from '../../../engine/run/before-call.js';
import { isFileAction } from '../../../engine/run/place-actions.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { GUARDING_GATES } from '../../project/gate-settings.js';
import { GIT_LIMIT_MS } from '../../project/project-files.js';
import { wasCreated } from './logged-call.js';

/** A file that the call made had no text to read first, whatever it holds today. */
function asOfThen(gate: Gate, record: AuditRecord): Gate {
  if (gate.id !== 'read-before-edit') return gate;
  return {
    ...gate,
    before: (context) =>
      gate.before?.({ ...context, writes: context.writes.filter((write) => !wasCreated(record, write)) }),
  };
}

const unguarded = (actions: PlacedAction[], isExempt: (file: string) => boolean): PlacedAction[] =>
  actions.map((action) =>
    isFileAction(action) && action.guarded && isExempt(action.file ?? '') ? { ...action, guarded: false } : action,
  );

/** Puts a logged call before some of the gates. The runner would start git at each objection; this asks it once a file. */
export class GatePanel {
  private ignored: Map<string, boolean> | undefined;

  constructor(
    private readonly root: string,
    private readonly gates: Gate[],
  ) {}

  private isIgnored(file: string): boolean {
    this.ignored ??= new Map(
      runGit(this.root, ['ls-files', '-z'], GIT_LIMIT_MS)
        .output.split('\0')
        .map((tracked) => [tracked, false]),
    );
    if (!this.ignored.has(file)) this.ignored.set(file, ignoredFiles(this.root, [file], GIT_LIMIT_MS).length > 0);
    return this.ignored.get(file) === true;
  }

  /** The other gates stay silent but keep their demands, which no gate may refuse. */
  private seat(hearing: Hearing, record: AuditRecord, ids: string[]): void {
    hearing.stores.gates = this.gates.map((gate) =>
      ids.includes(gate.id) ? asOfThen(gate, record) : { ...gate, before: undefined },
    );
  }

  async ask(hearing: Hearing, record: AuditRecord, ids: string[]): Promise<Opinion[]> {
    const { actions } = hearing;
    const guarding = ids.filter((id) => GUARDING_GATES.includes(id));
    this.seat(
      hearing,
      record,
      ids.filter((id) => !guarding.includes(id)),
    );
    hearing.actions = unguarded(actions, () => true);
    const others = await opinionsBefore([hearing]);
    hearing.actions = actions;
    if (guarding.length === 0) return others;

    this.seat(hearing, record, guarding);
    const first = await askGates(hearing, 'before', actions);
    const kept = first.some(objects) ? unguarded(actions, (file) => this.isIgnored(file)) : actions;
    return [
      ...others,
      ...(kept.every((action, at) => action === actions[at]) ? first : await askGates(hearing, 'before', kept)),
    ];
  }
}
