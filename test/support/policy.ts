import { compilePolicy } from '../../engine/policy/load-policy.js';
import { projectSource } from '../../engine/policy/source.js';
import { builtIns } from '../../hosts/built-ins.js';

export const policyIn = (root, text) => compilePolicy(projectSource(root), text, { builtIns });
