import { relativeTo, resolvePath, statOf } from '../../../base/paths.js';
import type { AuditRecord, LoggedAction } from '../../../state/audit-record.js';
import { fingerprint, readReceipt, type Receipt } from './receipt.js';
import { isCompound, reviewFiles, type ReviewFiles } from './review-command.js';

/** `unknown`: the log holds no evidence either way. */
type Finding = { status: 'yes' | 'no' | 'unknown'; detail: string };

export type RouteCheck = { check: string } & Finding;

interface Run {
  started?: AuditRecord;
  ended?: AuditRecord;
}

const yes = (detail: string): Finding => ({ status: 'yes', detail });
const no = (detail: string): Finding => ({ status: 'no', detail });
const unknown = (detail: string): Finding => ({ status: 'unknown', detail });

const wasLetThrough = ({ phase, outcome }: AuditRecord): boolean =>
  (phase === 'before' || phase === 'after') && outcome !== 'deny';

/** What one session's records and the files on disk say about one review. */
export class RouteEvidence {
  readonly #run: Run;
  readonly #receipt: Receipt | { cause: string };

  constructor(
    private readonly root: string,
    private readonly files: ReviewFiles,
    private readonly records: AuditRecord[],
  ) {
    this.#receipt = readReceipt(files.report);
    const runs = records.filter((record) => wasLetThrough(record) && this.#isRun(record));
    const started = runs.findLast(({ phase }) => phase === 'before');
    this.#run = {
      started,
      ended: runs.slice(started ? runs.indexOf(started) : 0).findLast(({ phase }) => phase === 'after'),
    };
  }

  checks(): RouteCheck[] {
    return [
      { check: 'program-run', ...this.#programRun() },
      { check: 'report-written', ...this.#reportWritten() },
      { check: 'report-read', ...this.#reportRead() },
      { check: 'no-direct-read', ...this.#noDirectRead() },
      { check: 'fingerprint-unchanged', ...this.#fingerprintUnchanged() },
    ];
  }

  #show(path: string): string {
    return relativeTo(this.root, path) ?? path;
  }

  #isRun({ command }: AuditRecord): boolean {
    const files = reviewFiles(command ?? '', this.root);
    return files?.document === this.files.document && files.report === this.files.report;
  }

  #touching(kind: 'read' | 'write', path: string): AuditRecord[] {
    const touches = (action: LoggedAction): boolean =>
      action.kind === kind && resolvePath(this.root, action.path) === path;
    return this.records.filter(({ actions }) => actions?.some(touches));
  }

  /** Findings make the program exit with 1, which some hosts report as a failure. */
  #programRun(): Finding {
    const { started, ended } = this.#run;
    if (!started && !ended) return no('The log has no run of the review command.');
    if (!ended)
      return unknown(`The command was let through at ${started?.time}, but the host never reported its result.`);
    if ((ended.exit ?? 0) > 1) return no(`The command failed with exit status ${ended.exit}.`);
    const failed = ended.outcome === 'fail' && this.#reportWritten().status === 'no';
    return failed ? no(`The command failed at ${ended.time}.`) : yes(`It ended at ${ended.time}.`);
  }

  #reportWritten(): Finding {
    const [name, receipt, { started, ended }] = [this.#show(this.files.report), this.#receipt, this.#run];
    if ('cause' in receipt) return no(`${name} ${receipt.cause}.`);
    if (!started)
      return (ended ? unknown : no)(`${name} is from ${receipt.time}, and the log has no start of a run to match it.`);
    const byAgent = this.#touching('write', this.files.report).find(
      (record) => wasLetThrough(record) && !this.#isRun(record) && record.time >= started.time,
    );
    if (byAgent) return no(`The agent wrote to ${name} itself at ${byAgent.time}.`);
    if (receipt.time < started.time) return no(`${name} is from ${receipt.time}, before the run.`);
    if (ended && receipt.time > ended.time) return unknown(`${name} was replaced at ${receipt.time}, after the run.`);
    return yes(`The receipt in ${name} is from ${receipt.time}, during the run.`);
  }

  #reportRead(): Finding {
    const name = this.#show(this.files.report);
    const run = this.#run.ended ?? this.#run.started;
    const reads = this.#touching('read', this.files.report).filter(wasLetThrough);
    const since = reads.filter((record) => run && this.records.indexOf(record) >= this.records.indexOf(run));
    const done = since.find(({ phase, outcome }) => phase === 'after' && outcome !== 'fail');
    if (done) return yes(`${name} was read at ${done.time}.`);
    if (since.some(({ outcome }) => outcome === 'fail')) return no(`Reading ${name} failed.`);
    if (since.length > 0) return unknown(`A read of ${name} was let through, but the host never reported its result.`);
    return no(reads.length > 0 ? `${name} was read, but not after a run.` : `The log has no read of ${name}.`);
  }

  #noDirectRead(): Finding {
    const name = this.#show(this.files.document);
    const tries = this.#touching('read', this.files.document);
    const denied = tries.filter(({ outcome }) => outcome === 'deny');
    const direct = tries.find(wasLetThrough);
    if (direct) return no(`${direct.tool} was let through to read ${name} at ${direct.time}.`);
    const off = this.records.find(({ outcome }) => outcome === 'off');
    if (off) return unknown(`The hooks were off at ${off.time}, so the log may lack reads.`);
    const isPlain = (record: AuditRecord): boolean =>
      reviewFiles(record.command ?? '', this.root) ? !isCompound(record.command ?? '') : isOnlyFileAccess(record);
    const opaque = this.records.find((record) => wasLetThrough(record) && !isPlain(record));
    if (opaque) return unknown(`${opaque.tool} ran at ${opaque.time}, and the log can't show what it read.`);
    return yes(`The log has no read of ${name}${denied.length > 0 ? ` (${denied.length} denied)` : ''}.`);
  }

  #fingerprintUnchanged(): Finding {
    const name = this.#show(this.files.document);
    if ('cause' in this.#receipt) return unknown('There is no receipt to compare with.');
    if (!statOf(this.files.document)?.isFile()) return no(`${name} no longer exists.`);
    if (fingerprint(this.files.document) !== this.#receipt.sha256)
      return no(`${name} has changed since it was reviewed.`);
    return yes(`${name} still has SHA-256 ${this.#receipt.sha256.slice(0, 12)}.`);
  }
}

/** A search, a script or an unmapped tool may show the document's text with no read in the log. */
function isOnlyFileAccess({ actions = [], truncated }: AuditRecord): boolean {
  const runs = actions.filter(({ kind }) => kind === 'run').length;
  const reads = actions.filter(({ kind }) => kind === 'read').length;
  return (
    !truncated && actions.length > 0 && runs <= Math.min(reads, 1) && !actions.some(({ kind }) => kind === 'unknown')
  );
}
