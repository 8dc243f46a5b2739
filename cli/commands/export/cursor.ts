import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Positions } from '../../../state/audit-reader.js';
import { worktreePrefix } from '../../../state/audit-reader/day-files.js';
import { auditFolder } from '../../../state/audit-record.js';
import { ensureIgnoredFolder } from '../../../state/files.js';
import { rewriteFile } from '../../../state/lock.lazy.js';
import { logHomes, sharedLog } from '../../../state/shared-log.js';
import { publicUrl } from './endpoint.js';

const CURSOR_VERSION = 1;

const stored = z.object({
  v: z.literal(CURSOR_VERSION),
  positions: z.record(z.string(), z.int().check(z.nonnegative())),
});

function positionsIn(path: string, text: string): Positions {
  try {
    return stored.parse(JSON.parse(text)).positions;
  } catch (cause) {
    throw new Error(
      `${path} is damaged or from a newer release. --from-start replaces it and sends the whole log again.`,
      { cause },
    );
  }
}

/** How much of the log one collector has accepted. */
export class Cursor {
  readonly #name: string;
  readonly #path: string;
  #text: string | undefined;

  constructor(
    private readonly stateDir: string,
    private readonly endpoint: URL,
  ) {
    // A password may change while the collector stays the same. A query may choose the tenant.
    const name = createHash('sha256')
      .update(publicUrl(endpoint) + endpoint.search)
      .digest('hex')
      .slice(0, 16);
    this.#name = `export-${name}.json`;
    this.#path = `${auditFolder(sharedLog(stateDir).stateDir)}/${this.#name}`;
    this.#text = existsSync(this.#path) ? readFileSync(this.#path, 'utf8') : undefined;
  }

  /** A worktree may have a cursor from when it had a log of its own. That counts until the shared one has passed it. */
  positions(): Positions {
    const shared = this.#text === undefined ? {} : positionsIn(this.#path, this.#text);
    const older = logHomes(this.stateDir).flatMap(({ stateDir, worktree }) => {
      const [path, prefix] = [`${auditFolder(stateDir)}/${this.#name}`, worktreePrefix(worktree)];
      if (!worktree || !existsSync(path) || Object.keys(shared).some((id) => id.startsWith(prefix))) return [];
      return Object.entries(positionsIn(path, readFileSync(path, 'utf8'))).map(([id, bytes]) => [prefix + id, bytes]);
    });
    return { ...Object.fromEntries(older), ...shared };
  }

  async save(positions: Positions): Promise<void> {
    const next = `${JSON.stringify({ v: CURSOR_VERSION, url: publicUrl(this.endpoint), positions })}\n`;
    const { stateDir } = sharedLog(this.stateDir);
    if (!existsSync(stateDir)) ensureIgnoredFolder(stateDir);
    await rewriteFile(this.#path, (current) => {
      if (current !== this.#text) throw new Error('Another export to this collector is running, so this one stops.');
      return next;
    });
    this.#text = next;
  }
}
