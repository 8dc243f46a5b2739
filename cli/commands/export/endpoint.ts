import { UsageError } from '../../command.js';

const LOGS_PATH = '/v1/logs';
const LOGS_VARIABLE = 'OTEL_EXPORTER_OTLP_LOGS_ENDPOINT';
const BASE_VARIABLE = 'OTEL_EXPORTER_OTLP_ENDPOINT';
const EXAMPLE = 'such as http://localhost:4318';

/** Where logs go: by the flag, or else by the standard variables. There is no default. */
export function logsEndpoint(flag: string | undefined): URL {
  const variable = [LOGS_VARIABLE, BASE_VARIABLE].find((name) => process.env[name]?.trim());
  const [origin, text] = flag === undefined && variable ? [variable, process.env[variable]] : ['--otlp', flag];
  if (text === undefined)
    throw new UsageError(
      `--otlp URL is missing, and ${BASE_VARIABLE} is not set: the address of a collector's OTLP/HTTP receiver, ${EXAMPLE}.`,
    );
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new UsageError(`${origin} takes an http or https URL, ${EXAMPLE}.`);
  const path = url.pathname.replace(/\/+$/, '');
  // OTLP has the address for one signal used as it is.
  if (origin !== LOGS_VARIABLE) url.pathname = path.endsWith(LOGS_PATH) ? path : path + LOGS_PATH;
  url.hash = '';
  return url;
}

/** Without the password or query, which may be secret. */
export const publicUrl = ({ origin, pathname }: URL): string => origin + pathname;
