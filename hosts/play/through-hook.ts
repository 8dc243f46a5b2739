import { spawnSync } from 'node:child_process';
import { clip, MIB } from '../../base/text.js';
import type { Adapter, HookShell, Payload } from '../adapter.js';
import { fieldsOf } from '../payload.js';
import type { Trace } from '../respond.js';
import type { Send } from './player.js';
import { shellsOf, startShell } from './shells.js';

const HOOK_LIMIT_MS = 15_000;
const MAX_OUTPUT_BYTES = 64 * MIB;

function parsedReply(stdout: string): Payload {
  try {
    return fieldsOf(JSON.parse(stdout));
  } catch (cause) {
    const text = stdout.trim();
    throw new Error(text ? `The hook's reply is not JSON: ${clip(text)}` : 'The hook printed no reply.', { cause });
  }
}

function traceIn(errorLines: string[]): Trace | undefined {
  const line = errorLines.findLast((text) => text.startsWith('{"probe":'));
  if (!line) return undefined;
  // Personal hooks run their own copy of the package, and release 0.1.0 had another name for the decision.
  const { judgement, ...trace } = (JSON.parse(line) as { probe: Trace & { judgement?: Trace['decision'] } }).probe;
  return judgement ? { ...trace, decision: judgement } : trace;
}

/** A registered command, and the shells that may run it if they aren't the host's usual ones. */
export interface HookCommand {
  command: string;
  shells?: HookShell[];
}

/** Runs a registered command untouched, through the shell that its host would use, with `env` added. It throws if the hook fails. */
export function throughHook(host: Adapter, { command, shells }: HookCommand, env?: NodeJS.ProcessEnv): Send {
  const { play, projectVariable } = host;
  return async (moment) => {
    const { root } = moment;
    const shell = startShell(shells ?? shellsOf(host), command);
    const { stdout, stderr, status, error } = spawnSync(shell.file, shell.args, {
      windowsVerbatimArguments: shell.name === 'cmd',
      windowsHide: true,
      cwd: root,
      input: JSON.stringify(play.payload(moment)),
      encoding: 'utf8',
      timeout: HOOK_LIMIT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      env: { ...process.env, ...(projectVariable && { [projectVariable]: root }), ...env },
    });
    const errorLines = (stderr ?? '').trim().split('\n');
    if (status !== 0) {
      const cause = errorLines.find((text) => /Error|not found/.test(text)) ?? clip(command);
      throw new Error(`The hook failed under ${shell.name} (${error?.message ?? `exit ${status}`}): ${cause}`);
    }
    return { ...play.readReply(parsedReply(stdout)), stdout, trace: traceIn(errorLines) };
  };
}
