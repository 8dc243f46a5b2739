import { UsageError } from '../../command.js';

const LOGS_PATH = '/v1/logs';

/** Where logs go, given the collector's base URL or that address itself. */
export function logsEndpoint(text: string | undefined): URL {
  const example = 'such as http://localhost:4318';
  if (text === undefined)
    throw new UsageError(`--otlp URL is missing: the address of a collector's OTLP/HTTP receiver, ${example}.`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new UsageError(`--otlp takes an http or https URL, ${example}.`);
  const path = url.pathname.replace(/\/+$/, '');
  url.pathname = path.endsWith(LOGS_PATH) ? path : path + LOGS_PATH;
  url.hash = '';
  return url;
}

/** Without the password or query, which may be secret. */
export const publicUrl = ({ origin, pathname }: URL): string => origin + pathname;
