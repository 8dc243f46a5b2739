import type { Action } from '../../gates/engine/actions.js';

export interface ShellCall {
  command: string;
  cwd: string;
  shell: 'bash' | 'powershell';
}

/** What a command line would do. Nothing is executed. */
export function analyzeCommand(call: ShellCall): Action[] {
  return [{ kind: 'unknown', cause: 'program', detail: call.shell }];
}
