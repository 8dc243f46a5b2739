import { spawnSync } from 'node:child_process';
import type { HostName } from '../../catalog/host-files.js';
import type { Payload } from '../../hosts/adapter.js';
import type { ProbeTrace } from '../../hosts/respond.js';
import { readReply, type Reply } from './replies.js';
import { payloadFor, type Moment, type Request } from './requests.js';

const HOOK_LIMIT_MS = 15_000;

export interface Stage {
  host: HostName;
  /** The registered command, as the host's file has it. */
  command: string;
  root: string;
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
  private calls = 0;

  constructor(private readonly stage: Stage) {}

  private send(moment: Moment): Exchange {
    const { host, command, root, session, env } = this.stage;
    const payload = payloadFor(host, { root, session, call: `${session}-${this.calls}` }, moment);
    // On Windows the hosts bring a shell that expands this. cmd.exe doesn't.
    const line = process.platform === 'win32' ? command.replace('$CLAUDE_PROJECT_DIR', root) : command;
    const { stdout, stderr, status, error } = spawnSync(line, {
      shell: true, cwd: root, input: JSON.stringify(payload), encoding: 'utf8', timeout: HOOK_LIMIT_MS, env: { ...process.env, CLAUDE_PROJECT_DIR: root, ...env },
    });
    if (status !== 0) throw new Error(`The hook failed (${error?.message ?? `exit ${status}`}): ${stderr.trim().split('\n').find((text) => /Error|not found/.test(text)) ?? command}`);
    const trace = stderr.split('\n').findLast((text) => text.startsWith('{"probe":'));
    return { ...readReply(host, stdout), payload, stdout, trace: trace ? (JSON.parse(trace) as ProbeTrace).probe : undefined };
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
