/** Where each host keeps its hooks, in a project and in the user's home folder. */
export const HOST_FILES = {
  cursor: { project: '.cursor/hooks.json', user: '.cursor/hooks.json' },
  claude: { project: '.claude/settings.json', user: '.claude/settings.json' },
  codex: { project: '.codex/hooks.json', user: '.codex/hooks.json' },
  gemini: { project: '.gemini/settings.json', user: '.gemini/settings.json' },
  copilot: { project: '.github/hooks/preflight.json', user: '.copilot/hooks/preflight.json' },
} as const;

export type HostName = keyof typeof HOST_FILES;

export const HOST_NAMES = Object.keys(HOST_FILES) as HostName[];

export const isHostName = (name: string | undefined): name is HostName => HOST_NAMES.includes(name as HostName);
