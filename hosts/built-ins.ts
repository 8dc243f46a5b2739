import type { BuiltIns } from '../engine/policy/policy.js';
import { builtInGates } from '../gates/index.js';
import { bringsOthersWork } from '../shell/programs/purposes.js';
import { withoutFileText } from '../shell/without-file-text.js';
import { hookSettings } from './settings/hook-settings.js';

export const builtIns: BuiltIns = { gates: builtInGates, hookSettings, withoutFileText, bringsOthersWork };
