import { createHash } from 'node:crypto';
import type { HrTime } from '@opentelemetry/api';
import { SeverityNumber, type LogAttributes } from '@opentelemetry/api-logs';
import { millisToHrTime } from '@opentelemetry/core';
import type { Resource } from '@opentelemetry/resources';
import type { ReadableLogRecord } from '@opentelemetry/sdk-logs';
import manifest from '../../../package.json' with { type: 'json' };
import type { AuditRecord, Outcome } from '../../../state/audit-record.js';
import { subjectOf } from '../log/calls.js';

const SCOPE = { name: manifest.name, version: manifest.version };
const WARNINGS: Outcome[] = ['deny', 'warn', 'unlock', 'off'];

const eventName = ({ outcome }: AuditRecord): string => `preflight.${outcome}`;

function attributesOf(record: AuditRecord): LogAttributes {
  // A batch whose reply was lost is sent again. The id lets a backend drop the copies.
  const uid = createHash('sha256').update(JSON.stringify(record)).digest('hex').slice(0, 32);
  // Older receivers look for the event's name here and not in its own field.
  const attributes: LogAttributes = {
    'event.name': eventName(record),
    'log.record.uid': uid,
    'session.id': record.session,
  };
  for (const [key, value] of Object.entries(record)) {
    // Many backends keep only flat attributes, so lists go as JSON.
    if (value !== null && key !== 'time')
      attributes[`preflight.${key}`] = typeof value === 'object' ? JSON.stringify(value) : value;
  }
  return attributes;
}

export function toLogRecord(record: AuditRecord, resource: Resource, observed: HrTime): ReadableLogRecord {
  const severityText = WARNINGS.includes(record.outcome) ? 'WARN' : 'INFO';
  return {
    hrTime: millisToHrTime(Date.parse(record.time)),
    hrTimeObserved: observed,
    severityText,
    severityNumber: SeverityNumber[severityText],
    eventName: eventName(record),
    body: [record.outcome, record.tool, subjectOf(record), record.gate && `[${record.gate}]`].filter(Boolean).join(' '),
    attributes: attributesOf(record),
    droppedAttributesCount: 0,
    resource,
    instrumentationScope: SCOPE,
  };
}
