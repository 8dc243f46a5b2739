import type { Adapter } from './adapter.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode/adapter.js';

export const adapters = { cursor, claude, codex, gemini, copilot, opencode } satisfies Record<string, Adapter>;

export type HostName = keyof typeof adapters;

export const HOST_NAMES = Object.keys(adapters) as HostName[];

export const isHostName = (name: string | undefined): name is HostName => HOST_NAMES.includes(name as HostName);
