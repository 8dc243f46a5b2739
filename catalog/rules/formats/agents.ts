import type { RuleFormat } from '../format.js';

export const agents: RuleFormat = { name: 'agents', files: ['AGENTS.override.md', 'AGENTS.md'], firstFileWins: true };
