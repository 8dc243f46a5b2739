import { ProtobufLogsSerializer } from '@opentelemetry/otlp-transformer';
import { isRecord } from '../../../base/jsonc.js';
import { clip } from '../../../base/text.js';
import { fieldsOf } from '../../../hosts/payload.js';
import type { Reply } from './post.js';

const MAX_QUOTE = 300;

const HEADERS_HINT = 'Set its key in OTEL_EXPORTER_OTLP_HEADERS, such as "Authorization=Bearer%20KEY".';
export const PORT_HINT = 'Check that the URL is that of an OTLP/HTTP receiver, usually on port 4318; 4317 is for gRPC.';
const HINTS: Record<number, string> = {
  401: HEADERS_HINT,
  403: HEADERS_HINT,
  404: PORT_HINT,
  413: 'Send smaller batches with --batch.',
};

// OTLP lets a response hold fields that a client doesn't know, but a gateway's refusal in JSON is no response.
const REFUSAL = /error|fail|(log|sign)[\s_-]?in\b|auth|redirect|denied|forbidden|invalid|expired/i;

export interface Receipt {
  /** Refused one by one, for good. */
  rejected: number;
  warning?: string;
}

function refuses(response: Record<string, unknown>): boolean {
  const said = Object.entries(response).filter(
    ([, value]) => value && !/^(\[\]|\{\}|"0")$/.test(JSON.stringify(value)),
  );
  return response.success === false || response.ok === false || REFUSAL.test(JSON.stringify(said));
}

/** The ExportLogsServiceResponse in a reply. Many receivers leave out an empty one, and some always send Protobuf. */
function responseIn({ headers, body }: Reply): unknown {
  const type = headers['content-type'] ?? '';
  if (body.toString().trim() === '') return /html/i.test(type) || headers.location || headers.refresh ? undefined : {};
  try {
    return /protobuf/i.test(type) ? ProtobufLogsSerializer.deserializeResponse(body) : JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

/** What the collector says of a batch. Throws unless the reply shows that a collector took it. */
export function receiptOf(reply: Reply): Receipt {
  const { status, statusText, body } = reply;
  const text = clip(body.toString().trim().replace(/\s+/g, ' '), MAX_QUOTE);
  const answer = `${status} ${statusText}${text && `: ${text}`}`;
  if (status > 299) throw new Error(`The collector refused a batch (${answer}). ${HINTS[status] ?? ''}`.trim());
  const response = responseIn(reply);
  const partial = fieldsOf(response).partialSuccess ?? fieldsOf(response).partial_success;
  if (!isRecord(response) || (!partial && refuses(response)))
    throw new Error(
      `The answer is not an OTLP collector's (${answer}). It may be a sign-in page or a proxy's. ${PORT_HINT} ${HEADERS_HINT}`,
    );
  const fields = fieldsOf(partial);
  const message = fields.errorMessage ?? fields.error_message;
  return {
    rejected: Number(fields.rejectedLogRecords ?? fields.rejected_log_records) || 0,
    warning: message ? `The collector says: ${clip(String(message), MAX_QUOTE)}` : undefined,
  };
}
