import type { Command } from './command.js';

/** Every command, in the order of the help text. */
export const commands: Record<string, () => Promise<{ default: Command }>> = {
  init: () => import('./init.js'),
  demo: () => import('./demo.js'),
  check: () => import('./check.js'),
  find: () => import('./find.js'),
  index: () => import('./index.js'),
  off: () => import('./off.js'),
  on: () => import('./on.js'),
  status: () => import('./status.js'),
  doctor: () => import('./doctor.js'),
  probe: () => import('./probe.js'),
  disable: () => import('./disable.js'),
  restore: () => import('./restore.js'),
  log: () => import('./log.js'),
  report: () => import('./report.js'),
  replay: () => import('./replay.js'),
  export: () => import('./export.js'),
  review: () => import('./review.js'),
  hook: () => import('./hook.js'),
};
