import { spawnSync } from 'node:child_process';
import type { HostName } from '../../hosts/settings/host-files.js';
import { MIB } from '../../base/text.js';
import type { Payload } from '../../hosts/adapter.js';
import type { ProbeTrace } from '../../hosts/respond.js';
import { readReply, type Reply } from './replies.js';
import { payloadFor, type Moment, type Request } from './requests.js';

const HOOK_LIMIT_MS = 15_000;
const MAX_OUTPUT_BYTES = 64 * MIB;

export interface Stage {
  host: HostName;
  /** The registered command, as the host's file has it. */
  command: string;
  root: string;
  /** Where the agent works, if not in the root. */
  cwd?: string;
  session: string;
  /** Added to the hook's environment. */
  env?: NodeJS.ProcessEnv;
}

export interface Exchange extends Reply {
  payload: Payload;
  /** The reply as printed. */
  stdout: string;
  /** With PREFLIGHT_PROBE in `env`. */
  trace?: ProbeTrace['probe'];
}

/** Plays an agent against the registered hook, with payloads shaped like its host's. It touches no file itself. */
export class Player {
  /** The roots of the policies that have heard a probe. */
  readonly rootsReached = new Set<string>();
  private calls = 0;

  constructor(private readonly stage: Stage) {}

  private send(moment: Moment): Exchange {
    const { host, command, root, cwd = root, session, env } = this.stage;
    const payload = payloadFor(host, { root, cwd, session, call: `${session}-${this.calls}` }, moment);
    // On Windows the hosts bring a shell that expands this. cmd.exe doesn't.
    const line = process.platform === 'win32' ? command.replace('$CLAUDE_PROJECT_DIR', root) : command;
    const { stdout, stderr, status, error } = spawnSync(line, {
      shell: true,
      cwd: root,
      input: JSON.stringify(payload),
      encoding: 'utf8',
      timeout: HOOK_LIMIT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      env: { ...process.env, CLAUDE_PROJECT_DIR: root, ...env },
    });
    if (status !== 0)
      throw new Error(
        `The hook failed (${error?.message ?? `exit ${status}`}): ${
          stderr
            .trim()
            .split('\n')
            .find((text) => /Error|not found/.test(text)) ?? command
        }`,
      );
    const traceLine = stderr.split('\n').findLast((text) => text.startsWith('{"probe":'));
    const trace = traceLine ? (JSON.parse(traceLine) as ProbeTrace).probe : undefined;
    for (const reached of trace?.roots ?? []) this.rootsReached.add(reached);
    return { ...readReply(host, stdout), payload, stdout, trace };
  }

  start(): Exchange {
    return this.send({ phase: 'start' });
  }

  /** The event before a new call. */
  ask(request: Request): Exchange {
    this.calls++;
    return this.send({ phase: 'before', request });
  }

  /** A whole call: asks, and if that passes, runs `perform` and reports success. It returns what a read showed. */
  call(request: Request, perform: () => string | void): Exchange {
    const before = this.ask(request);
    if (before.denial) return before;
    const after = this.send({ phase: 'after', request, output: perform() ?? '' });
    return { ...before, advice: [before.advice, after.advice].filter(Boolean).join('\n\n') || undefined };
  }
}
