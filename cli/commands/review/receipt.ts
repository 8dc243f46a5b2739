import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import { MIB, readText } from '../../../base/text.js';

export const REPORT_VERSION = 1;
export const PROGRAM = 'preflight review';
export const MAX_DOCUMENT_BYTES = 8 * MIB;

const receiptSchema = z.object({
  program: z.literal(PROGRAM),
  programVersion: z.string(),
  time: z.iso.datetime(),
  sha256: z.string(),
});
const reportSchema = z.object({ version: z.literal(REPORT_VERSION), receipt: receiptSchema });

export type Receipt = z.output<typeof receiptSchema>;

/** The SHA-256 of the file's bytes, as `sha256sum` prints it. */
export const fingerprint = (path: string): string => createHash('sha256').update(readFileSync(path)).digest('hex');

/** `cause` completes a sentence that starts with the report's name. */
export function readReceipt(report: string): Receipt | { cause: string } {
  const file = readText(report, 64 * MIB);
  if (file.problem) return { cause: file.cause };
  try {
    return reportSchema.parse(JSON.parse(file.text)).receipt;
  } catch {
    return { cause: `is not a version ${REPORT_VERSION} report of ${PROGRAM}` };
  }
}
