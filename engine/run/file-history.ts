import { readFileSync, type Stats } from 'node:fs';
import { countLines } from '../../base/line-count.js';
import { realPath, relativeTo, statOf } from '../../base/paths.js';
import { KIB } from '../../base/text.js';
import { digest } from '../../base/digest.js';
import { stampOf } from '../../base/stamp.js';
import type { Journal } from '../../state/journal.js';
import type { LineRange, ReadAction, Write } from '../contract/actions.js';
import type { ReadState } from '../contract/gate.js';
import { gapsIn, withinFile } from '../contract/line-ranges.js';
import { LineHistory } from './line-history.js';

const MAX_DIGEST_BYTES = 64 * KIB;
const WHOLE: LineRange = { from: 1 };

interface Version {
  stamp?: string;
  /** Lets a file that was only touched, as by a checkout, stay read. */
  digest?: string;
}

type FileFact = Version & {
  /** The lines shown by a read. On a write: those known before it, if that was the whole file. */
  lines?: LineRange[];
  call?: string;
  /** The host showed these lines outside any call. */
  loaded?: boolean;
  wrote?: boolean;
  formatted?: boolean;
  /** The read under this call id was the host's own, made to prepare a write. */
  hiddenCall?: string;
  /** The time of the last compaction before this fact, if there was one. */
  since?: number;
};

interface TimeSpan {
  from: number;
  to: number;
}

const versionOf = (path: string, stats: Stats): Version => ({
  stamp: stampOf(stats),
  digest: stats.size <= MAX_DIGEST_BYTES ? digest(readFileSync(path)) : undefined,
});

const isSameVersion = (a: Version, b: Version): boolean =>
  a.stamp === b.stamp || (a.digest !== undefined && a.digest === b.digest);

/** Which files one agent has seen, and how much of them. */
export class FileHistory {
  private compaction: { time: number | undefined } | undefined;
  readonly lines: LineHistory;

  constructor(
    private readonly journal: Journal,
    private readonly root: string,
  ) {
    this.lines = new LineHistory(journal, root, (time) => this.wasFormattedAt(time));
  }

  private key(path: string): string {
    return `file ${relativeTo(this.root, path) ?? path}`;
  }

  /** Newest first, without hidden reads. */
  private *facts(path: string): Generator<FileFact> {
    const hidden = new Set<string | undefined>();
    for (const value of this.journal.newestFirst<FileFact>(this.key(path))) {
      if (value.hiddenCall) hidden.add(value.hiddenCall);
      else if (!hidden.has(value.call)) yield value;
    }
  }

  /** What the agent was shown of the newest version that it knows, since the last compaction. */
  private knowledge(path: string): { version?: Version; lines: LineRange[]; compacted?: boolean } {
    const lines: LineRange[] = [];
    let version: Version | undefined;
    for (const fact of this.facts(path)) {
      if (fact.since !== this.compactedAt()) return { version, lines, compacted: Boolean(fact.lines) };
      if (version && !isSameVersion(version, fact)) break;
      version ??= fact;
      lines.push(...(fact.lines ?? []));
      if (!(fact.call || fact.loaded) || gapsIn(lines).length === 0) break;
    }
    return { version, lines };
  }

  private compactedAt(): number | undefined {
    return (this.compaction ??= { time: this.journal.last<number>('compacted') }).time;
  }

  private add(path: string, fact: FileFact): void {
    this.journal.add(this.key(path), { ...fact, since: this.compactedAt() });
  }

  private wasFormattedAt(time: number): boolean {
    for (const value of this.journal.newestFirst<TimeSpan>('formatter ran')) {
      if (value.from <= time) return time <= value.to;
    }
    return false;
  }

  readState(namedPath: string): ReadState {
    const path = realPath(namedPath);
    const { version, lines, compacted } = this.knowledge(path);
    const stats = statOf(path);
    if (!version || !stats || lines.length === 0) return { state: compacted ? 'compacted' : 'unread' };
    const isCurrent =
      version.stamp === stampOf(stats) ||
      isSameVersion(version, versionOf(path, stats)) ||
      this.wasFormattedAt(stats.mtimeMs);
    if (!isCurrent) return { state: 'changed' };
    const missing = gapsIn(lines);
    return missing.length === 0 ? { state: 'read' } : { state: 'partial', missing };
  }

  hasSeen(path: string): boolean {
    for (const fact of this.facts(path)) if (fact.call || fact.wrote) return true;
    return false;
  }

  /** Without `call`, the host loaded the file by itself. That is enough for a required read, but not for an edit of the file. */
  recordRead({ path, range, found }: ReadAction, call: string | undefined, isOneOfMany: boolean = false): void {
    const stats = statOf(path);
    if (!stats?.isFile()) return;
    const asked = ({ from, to }: LineRange): LineRange | undefined =>
      withinFile({ from, to }, countLines(path, from < 0 ? Infinity : (to ?? from)));
    const lines = found ?? [(range ? asked(range) : WHOLE) ?? []].flat();
    if (lines.length === 0) return;
    if (call && isOneOfMany && gapsIn(lines).length > 0) this.lines.recordGlimpse(path, lines, call, stampOf(stats));
    else if (call) this.lines.recordShown(path, lines, call);
    const known = this.knowledge(path);
    const addsNothing =
      known.version?.stamp === stampOf(stats) &&
      (!call || this.hasSeen(path)) &&
      JSON.stringify(gapsIn([...known.lines, ...lines])) === JSON.stringify(gapsIn(known.lines));
    if (!addsNothing) this.add(path, { lines, call, loaded: !call || undefined, ...versionOf(path, stats) });
  }

  /** The agent's own change leaves a file read if it was, and earns no credit if it wasn't. */
  recordWrite(write: Write): void {
    const { path, formatter: byFormatter } = write;
    const stats = statOf(path);
    if (!stats?.isFile()) return;
    this.lines.recordWrite(write);
    const wasRead = gapsIn(this.knowledge(path).lines).length === 0;
    const kept = wasRead ? { lines: [WHOLE], ...versionOf(path, stats) } : {};
    this.add(path, { ...(byFormatter ? { formatted: true } : { wrote: true }), ...kept });
  }

  /** Before the agent's own write: if someone else has changed the file, that write must not pass the change off as read. */
  prepareWrites(writes: Write[]): void {
    const removed = new Set(writes.flatMap(({ change, path, named }) => (change === 'delete' ? [path, named] : [])));
    for (const write of writes) {
      if (this.readState(write.path).state === 'changed') this.add(write.path, {});
      if (write.change === 'write' && !write.recursive) this.lines.prepareWrite(write, removed.has(write.source ?? ''));
    }
  }

  /** A formatter ran over files that the call doesn't name one by one. */
  recordFormatterRun(span: TimeSpan): void {
    this.journal.add('formatter ran', span);
  }

  /** Some hosts read a file before editing it, under the edit's own call id, and show the agent nothing. */
  discardHiddenRead(path: string, call: string): void {
    const [newest] = this.facts(path);
    if (newest?.call === call) this.add(path, { hiddenCall: call });
    this.lines.discardHiddenRead(path, call);
  }

  recordCompaction(): void {
    // Two compactions never share a time, even in a replay.
    this.compaction = { time: Math.max(Date.now(), (this.compactedAt() ?? 0) + 1) };
    this.journal.add('compacted', this.compaction.time);
  }
}
