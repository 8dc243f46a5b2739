import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';

interface Hook {
  command: string;
  /** In seconds. */
  timeout?: number;
}

export interface HookReply {
  systemMessage?: string;
  /** At the end of a turn: why the agent must go on. */
  reason?: string;
  hookSpecificOutput?: { permissionDecisionReason?: string; additionalContext?: string; updatedInput?: object };
}

function hookFor(registration: string, event: string): Hook | undefined {
  const { hooks } = JSON.parse(readFileSync(registration, 'utf8').trim()) as {
    hooks?: Record<string, { hooks: Hook[] }[]>;
  };
  return hooks?.[event]?.[0]?.hooks[0];
}

const outputOf = ({ command, timeout = 10 }: Hook, cwd: string, input: string): Promise<string> =>
  new Promise((resolve, reject) => {
    const child = exec(command, { cwd, timeout: timeout * 1000, maxBuffer: Infinity }, (error, stdout) =>
      error ? reject(error) : resolve(stdout),
    );
    // A hook that dies before it has read its input is reported by its exit.
    child.stdin?.on('error', () => undefined).end(input);
  });

/** The file is read each time, so `preflight disable` acts at once. A hook that fails lets the call through, with a message. */
export async function runHook(registration: string, cwd: string, event: string, payload: object): Promise<HookReply> {
  try {
    const hook = hookFor(registration, event);
    if (!hook) return {};
    return JSON.parse(await outputOf(hook, cwd, JSON.stringify({ hook_event_name: event, ...payload }))) as HookReply;
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0];
    return { systemMessage: `preflight: no gate is checking this agent, because its hook failed. (${cause})` };
  }
}
