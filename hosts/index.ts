import type { HostName } from './settings/host-files.js';
import type { Adapter } from './adapter.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';

export const adapters: Record<HostName, Adapter> = { cursor, claude, codex, gemini, copilot };
