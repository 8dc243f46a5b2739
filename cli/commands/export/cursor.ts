import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Positions } from '../../../state/audit-reader.js';
import { auditFolder } from '../../../state/audit-record.js';
import { ensureIgnoredFolder } from '../../../state/files.js';
import { rewriteFile } from '../../../state/lock.lazy.js';
import { publicUrl } from './endpoint.js';

const CURSOR_VERSION = 1;

const stored = z.object({
  v: z.literal(CURSOR_VERSION),
  positions: z.record(z.string(), z.int().check(z.nonnegative())),
});

/** How much of the log one collector has accepted. */
export class Cursor {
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
    this.#path = `${auditFolder(stateDir)}/export-${name}.json`;
    this.#text = existsSync(this.#path) ? readFileSync(this.#path, 'utf8') : undefined;
  }

  positions(): Positions {
    if (this.#text === undefined) return {};
    try {
      return stored.parse(JSON.parse(this.#text)).positions;
    } catch (cause) {
      throw new Error(
        `${this.#path} is damaged or from a newer release. --from-start replaces it and sends the whole log again.`,
        { cause },
      );
    }
  }

  async save(positions: Positions): Promise<void> {
    const next = `${JSON.stringify({ v: CURSOR_VERSION, url: publicUrl(this.endpoint), positions })}\n`;
    if (!existsSync(this.stateDir)) ensureIgnoredFolder(this.stateDir);
    await rewriteFile(this.#path, (current) => {
      if (current !== this.#text) throw new Error('Another export to this collector is running, so this one stops.');
      return next;
    });
    this.#text = next;
  }
}
