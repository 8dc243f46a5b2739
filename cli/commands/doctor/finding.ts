/** `fail`: the gate is not working as written. `warn`: it works, but probably not as meant. `note`: worth knowing. */
export const LEVELS = ['fail', 'warn', 'note'] as const;
export type Level = (typeof LEVELS)[number];

export interface Finding {
  level: Level;
  /** Stable, for scripts. */
  code: string;
  message: string;
  fix: string;
}

export const finding = (level: Level, code: string, message: string, fix: string): Finding => ({
  level,
  code,
  message,
  fix,
});
