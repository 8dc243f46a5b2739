import { spawnSync } from 'node:child_process';
import { clip, MIB } from '../../base/text.js';
import type { Adapter, Payload } from '../adapter.js';
import { fieldsOf } from '../payload.js';
import type { Trace } from '../respond.js';
import type { Send } from './player.js';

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

/** Runs a registered command as its host would, with `env` added. It throws if the hook fails. */
export function throughHook({ play }: Adapter, command: string, env?: NodeJS.ProcessEnv): Send {
  return async (moment) => {
    const { root } = moment;
    // On Windows the hosts bring a shell that expands this. cmd.exe doesn't.
    const line = process.platform === 'win32' ? command.replace('$CLAUDE_PROJECT_DIR', root) : command;
    const { stdout, stderr, status, error } = spawnSync(line, {
      shell: true,
      cwd: root,
      input: JSON.stringify(play.payload(moment)),
      encoding: 'utf8',
      timeout: HOOK_LIMIT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      env: { ...process.env, CLAUDE_PROJECT_DIR: root, ...env },
    });
    const errorLines = (stderr ?? '').trim().split('\n');
    if (status !== 0) {
      const cause = errorLines.find((text) => /Error|not found/.test(text)) ?? command;
      throw new Error(`The hook failed (${error?.message ?? `exit ${status}`}): ${cause}`);
    }
    const traceLine = errorLines.findLast((text) => text.startsWith('{"probe":'));
    const trace = traceLine ? (JSON.parse(traceLine) as { probe: Trace }).probe : undefined;
    return { ...play.readReply(parsedReply(stdout)), stdout, trace };
  };
}
