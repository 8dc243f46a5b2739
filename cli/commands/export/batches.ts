import type { AuditRecord } from '../../../state/audit-record.js';

// OTLP's JSON is about three times the size of ours, and proxies often stop at 1 MB a request.
const MAX_BATCH_CHARACTERS = 200_000;

/** Never reads past the batch it yields, so the reader's position is the batch's end. */
export function* batches(records: Iterable<AuditRecord>, size: number): Generator<AuditRecord[]> {
  let batch: AuditRecord[] = [];
  let characters = 0;
  for (const record of records) {
    characters += JSON.stringify(record).length;
    if (batch.push(record) < size && characters < MAX_BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
