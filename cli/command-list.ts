import type { Command } from './command.js';

/** Every command, in the order of the help text. */
export const commands: Record<string, () => Promise<{ default: Command }>> = {
  init: () => import('./commands/init/init.js'),
  demo: () => import('./commands/demo.js'),
  check: () => import('./commands/check.js'),
  verify: () => import('./commands/verify/verify.js'),
  find: () => import('./commands/find.js'),
  rules: () => import('./commands/rules/rules.js'),
  index: () => import('./commands/index.js'),
  hub: () => import('./commands/hub.js'),
  off: () => import('./commands/off.js'),
  on: () => import('./commands/on.js'),
  status: () => import('./commands/status/status.js'),
  doctor: () => import('./commands/doctor/doctor.js'),
  probe: () => import('./commands/probe.js'),
  disable: () => import('./commands/disable/disable.js'),
  restore: () => import('./commands/restore.js'),
  uninstall: () => import('./commands/uninstall.js'),
  log: () => import('./commands/log/log.js'),
  report: () => import('./commands/report/report.js'),
  replay: () => import('./commands/replay/replay.js'),
  export: () => import('./commands/export/export.js'),
  review: () => import('./commands/review/review.js'),
  hook: () => import('./commands/hook.js'),
};
