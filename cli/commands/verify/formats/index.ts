import { printJson } from '../../../output/terminal.js';
import type { Outcome } from '../outcome.js';
import { printAnnotations } from './github.js';
import { printMarkdown } from './markdown.js';
import { sarifOf } from './sarif.js';
import { printText } from './text.js';

const JSON_VERSION = 1;

export const FORMATS: Record<string, (outcome: Outcome) => void> = {
  text: printText,
  json: (outcome) => printJson({ v: JSON_VERSION, ...outcome }),
  sarif: (outcome) => printJson(sarifOf(outcome)),
  github: printAnnotations,
  markdown: printMarkdown,
};
