import type { RuleFormat } from '../format.js';
import { agents } from './agents.js';
import { claude } from './claude.js';
import { cline } from './cline.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { kiro } from './kiro.js';
import { windsurf } from './windsurf.js';

/** Of two rules that are equally specific, the one whose format is listed first ranks first. */
export const FORMATS: RuleFormat[] = [agents, claude, gemini, cursor, copilot, windsurf, kiro, cline];

/** Every file and folder that may hold a folder's rules, relative to it. */
export const PLACES = [...new Set(FORMATS.flatMap(({ files, rules }) => files.concat(rules?.folders ?? [])))];
