import { hostname } from 'node:os';
import { gzipSync } from 'node:zlib';
import { diag, DiagLogLevel } from '@opentelemetry/api';
import { millisToHrTime } from '@opentelemetry/core';
import { convertLegacyHttpOptions } from '@opentelemetry/otlp-exporter-base/node-http';
import { JsonLogsSerializer } from '@opentelemetry/otlp-transformer';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { errorText } from '../../../base/text.js';
import manifest from '../../../package.json' with { type: 'json' };
import type { AuditRecord } from '../../../state/audit-record.js';
import { deliver } from './delivery.js';
import { toLogRecord } from './log-record.js';
import { receiptOf } from './receipt.js';

interface Collector {
  /** Resolves once the collector has taken the batch, to the number of records in it that it rejected for good. */
  send(records: AuditRecord[]): Promise<number>;
  close(): void;
}

interface Listener {
  onWarning(text: string): void;
  onWait(note: string): void;
}

/**
 * OpenTelemetry's own code encodes the records and reads the OTEL_ variables. Its transport isn't used, since that takes
 * any 2xx for success and has no limit on a reply's time.
 */
export async function openCollector(url: URL, project: string, { onWarning, onWait }: Listener): Promise<Collector> {
  const warn = (...parts: unknown[]): void => onWarning(parts.map(errorText).join(' '));
  const ignore = (): void => undefined;
  diag.setLogger({ error: warn, warn, info: ignore, debug: ignore, verbose: ignore }, DiagLogLevel.WARN);

  const settings = convertLegacyHttpOptions({ url: url.href }, 'LOGS', 'v1/logs', {
    'Content-Type': 'application/json',
  });
  const agent = await settings.agentFactory(url.protocol);
  const isZipped = settings.compression === 'gzip';
  const headers = {
    'User-Agent': `${manifest.name}/${manifest.version}`,
    ...(await settings.headers()),
    ...(isZipped && { 'Content-Encoding': 'gzip' }),
  };
  const ours = {
    'service.name': manifest.name,
    'service.version': manifest.version,
    'host.name': hostname(),
    'preflight.project': project,
  };
  const resource = resourceFromAttributes(ours).merge(detectResources({ detectors: [envDetector] }));
  return {
    async send(records) {
      const now = millisToHrTime(Date.now());
      const logs = records.map((record) => toLogRecord(record, resource, now));
      const json = JsonLogsSerializer.serializeRequest(logs) as Uint8Array;
      const request = { url, headers, agent, body: isZipped ? gzipSync(json) : json };
      const { rejected, warning } = receiptOf(await deliver(request, settings.timeoutMillis, onWait));
      if (warning) onWarning(warning);
      return rejected;
    },
    close: () => agent.destroy(),
  };
}
