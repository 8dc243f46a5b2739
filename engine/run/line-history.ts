import { realPath, relativeTo, statOf } from '../../base/paths.js';
import { stampOf } from '../../base/stamp.js';
import { MIB, readText } from '../../base/text.js';
import type { Journal } from '../../state/journal.js';
import type { LineRange, Write } from '../contract/actions.js';
import { carryMarks, printsOf, type Author, type LineMarks } from './line-marks.js';
import { gapsIn, overlap } from '../contract/line-ranges.js';

const MAX_TRACKED_BYTES = MIB;

/** One call, as one registration delivered it. */
export interface Delivery {
  call: string;
  registration: string;
}

type Known = LineMarks & { stamp: string };

/** A version with its marks, more lines seen in that version, or the withdrawal of what a host's own read added. */
type LineFact = Partial<Known> & { call?: string; hiddenCall?: string; quotedAt?: Delivery };

const NOTHING: Known = { stamp: '', prints: '', seen: [], own: [] };

/** Which lines of the project's files one agent has seen or written. Unlike a read of a whole file, that outlasts changes and compactions. */
export class LineHistory {
  /** The call being judged. Another registration's reply to it may never reach the agent, so what that quoted doesn't count yet. */
  delivery: Delivery | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly root: string,
    private readonly wasFormattedAt: (time: number) => boolean,
  ) {}

  private key(path: string): string {
    return `lines ${relativeTo(this.root, path) ?? path}`;
  }

  /** The newest version that was recorded. Reads run side by side, so all of its facts add up. */
  private recorded(path: string): Known | undefined {
    const hidden = new Set<string | undefined>();
    let known: Known | undefined;
    for (const { hiddenCall, call, quotedAt, seen = [], ...version } of this.journal.newestFirst<LineFact>(
      this.key(path),
    )) {
      if (hiddenCall) hidden.add(hiddenCall);
      const isTwin =
        quotedAt && quotedAt.call === this.delivery?.call && quotedAt.registration !== this.delivery.registration;
      if (hiddenCall || hidden.has(call) || isTwin) continue;
      if (known && known.stamp !== version.stamp) break;
      known = { ...NOTHING, ...known, ...version, seen: [...(known?.seen ?? []), ...seen] };
    }
    return known;
  }

  /** `known` brought up to the file as it is now. Without `author`, the change was no call's named write. */
  private updated(path: string, known: Known, author?: Author): Known {
    const stats = statOf(path);
    if (!stats?.isFile()) return NOTHING;
    if (known.stamp === stampOf(stats) && known.prints) return known;
    const prints = printsOf(readText(path, MAX_TRACKED_BYTES).text ?? '');
    if (known.stamp === stampOf(stats)) return prints ? { ...known, prints } : known;
    // With no lines to compare, only ranges of this very version can be trusted.
    const marks =
      prints &&
      carryMarks(
        known.prints ? known : NOTHING,
        prints,
        author ?? (this.wasFormattedAt(stats.mtimeMs) ? 'formatter' : 'other'),
      );
    return { ...(marks || NOTHING), stamp: stampOf(stats) };
  }

  private catchUp(path: string, author?: Author): Known {
    const recorded = this.recorded(path) ?? NOTHING;
    const known = this.updated(path, recorded, author);
    if (known !== recorded) this.journal.add(this.key(path), known);
    return known;
  }

  /** The marks of the file as it is now. */
  marks(namedPath: string): LineMarks {
    const path = realPath(namedPath);
    const recorded = this.recorded(path);
    return recorded ? this.updated(path, recorded) : NOTHING;
  }

  /** `call` is that of a read. Without it, a message quoted the lines. */
  recordShown(path: string, lines: LineRange[], call?: string): void {
    const { stamp, seen } = this.catchUp(path);
    if (stamp && overlap(lines, gapsIn(seen)).length > 0)
      this.journal.add(this.key(path), { stamp, seen: lines, ...(call ? { call } : { quotedAt: this.delivery }) });
  }

  /** For one of many files in a search's result. Marking every line of each is slow, so that waits until the agent uses the file. */
  recordGlimpse(path: string, lines: LineRange[], call: string, stamp: string): void {
    if (this.recorded(path)) this.recordShown(path, lines, call);
    else this.journal.add(this.key(path), { stamp, seen: lines, call });
  }

  /** Notes what the write starts from, so that only what it changes is put down to the agent. A moved file brings its marks along. */
  prepareWrite({ path, source, formatter }: Write, isMove: boolean): void {
    if (source && isMove) {
      const from = realPath(source);
      this.journal.add(this.key(path), this.updated(from, this.recorded(from) ?? NOTHING));
    } else if (!formatter || this.recorded(path)) this.catchUp(path);
  }

  recordWrite({ path, source, formatter }: Write): void {
    if (formatter && !this.recorded(path)) return;
    const recorded = this.recorded(path) ?? NOTHING;
    const known = this.updated(path, recorded, formatter ? 'formatter' : 'agent');
    // A copy is the agent's doing, but shows it no more than it had seen of the original.
    const isCopy = source !== undefined && statOf(source) !== undefined && known.stamp !== '';
    const seen = isCopy ? carryMarks(this.marks(source), known.prints, 'other').seen : known.seen;
    if (known !== recorded) this.journal.add(this.key(path), { ...known, seen });
  }

  /** The names of the file's functions that a search or a message listed for the agent. */
  listed(path: string): string[] {
    return this.journal.all<string>(`listed ${this.key(path)}`);
  }

  recordListed(path: string, name: string): void {
    if (!this.listed(path).includes(name)) this.journal.add(`listed ${this.key(path)}`, name);
  }

  discardHiddenRead(path: string, call: string): void {
    if (this.journal.last<LineFact>(this.key(path))?.call === call)
      this.journal.add(this.key(path), { hiddenCall: call });
  }
}
