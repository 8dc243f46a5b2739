import { hostname } from 'node:os';
import { diag, DiagLogLevel } from '@opentelemetry/api';
import { ExportResultCode, millisToHrTime, type ExportResult } from '@opentelemetry/core';
import { OTLPLogExporter } from '@opentelemetry/exporter-logs-otlp-http';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { clip, errorText } from '../../../base/text.js';
import manifest from '../../../package.json' with { type: 'json' };
import type { AuditRecord } from '../../../state/audit-record.js';
import { toLogRecord } from './log-record.js';

interface Collector {
  /** Resolves once the collector has taken the batch, to the number of records in it that it rejected for good. */
  send(records: AuditRecord[]): Promise<number>;
  close(): Promise<void>;
}

const MAX_QUOTE = 300;

const HEADERS_HINT = 'Set its key in OTEL_EXPORTER_OTLP_HEADERS, such as "Authorization=Bearer%20KEY".';
const PORT_HINT = 'Check that the URL is that of an OTLP/HTTP receiver, usually on port 4318; 4317 is for gRPC.';
const HINTS: Record<number, string> = {
  401: HEADERS_HINT,
  403: HEADERS_HINT,
  404: PORT_HINT,
  413: 'Send smaller batches with --batch.',
};

function failure(error: Error | undefined): string {
  const { code, data } = (error ?? {}) as { code?: number | string; data?: string };
  if (typeof code === 'number') {
    const answer = `${code} ${errorText(error)}${data?.trim() ? `: ${clip(data.trim(), MAX_QUOTE)}` : ''}`;
    return `The collector refused a batch (${answer}). ${HINTS[code] ?? ''}`.trim();
  }
  if (code?.startsWith('HPE_')) return `The answer was not HTTP. ${PORT_HINT}`;
  if (errorText(error).includes('retryable status'))
    return 'The collector stayed busy or unavailable through every retry.';
  return `The collector could not be reached (${errorText(error) || code}).`;
}

/** The official exporter, which retries and reads headers, certificates, compression and timeout from the OTEL_ variables. */
export function openCollector(url: string, project: string, onWarning: (text: string) => void): Collector {
  let rejected = 0;
  // The exporter tells of a partly accepted batch through its diagnostics only.
  const warn = (...parts: unknown[]): void => {
    const text = parts.map(errorText).join(' ');
    rejected += Number(/"rejectedLogRecords":"?(\d+)/.exec(text)?.[1] ?? 0);
    if (!text.includes('Partial Success') || /"rejectedLogRecords":"?[1-9]|"errorMessage":"[^"]/.test(text))
      onWarning(clip(text, MAX_QUOTE));
  };
  const ignore = (): void => undefined;
  diag.setLogger({ error: warn, warn, info: ignore, debug: ignore, verbose: ignore }, DiagLogLevel.WARN);

  const exporter = new OTLPLogExporter({ url });
  const ours = {
    'service.name': manifest.name,
    'service.version': manifest.version,
    'host.name': hostname(),
    'preflight.project': project,
  };
  const resource = resourceFromAttributes(ours).merge(detectResources({ detectors: [envDetector] }));
  return {
    async send(records) {
      rejected = 0;
      const now = millisToHrTime(Date.now());
      const batch = records.map((record) => toLogRecord(record, resource, now));
      const { code, error } = await new Promise<ExportResult>((done) => exporter.export(batch, done));
      if (code !== ExportResultCode.SUCCESS) throw new Error(failure(error), { cause: error });
      return rejected;
    },
    close: () => exporter.shutdown(),
  };
}
