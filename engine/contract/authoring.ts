// What a gate's author may import.
export { matchesGlobs } from '../../base/globs.js';
export { addedLines } from './added-lines.js';
export { defineGate } from './gate.js';
export { previousText, resultingText } from './resulting-text.js';
export { advise, deny, objectTo, pass, rewrite, satisfied } from './verdict.js';
