import { component } from './languages/component.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import type { Language } from './languages/language.js';
import { python } from './languages/python.js';
import { rust } from './languages/rust.js';
import { script } from './languages/script.js';
import { shell } from './languages/shell.js';

export const LANGUAGES: Language[] = [script, component, python, go, rust, java, shell];

export function languageOf(file: string): Language | undefined {
  const extension = file.includes('.') ? file.slice(file.lastIndexOf('.') + 1).toLowerCase() : '';
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** For a script that has no extension. */
export function languageOfShebang(text: string): Language | undefined {
  const programs = /^#!.*/.exec(text)?.[0].match(/\b[a-z]+(?=[\d.]*(?:\s|$))/g) ?? [];
  return LANGUAGES.find(({ interpreter }) => programs.some((program) => interpreter?.test(program)));
}

const TEST =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|fixtures|e2e|cypress)\/|[._-](?:test|spec|cy|stories)(?:-d)?\.\w+$|(?:^|\/)test_[^/]*$/;
const GENERATED =
  /(?:^|\/)(?:dist|vendor|generated|__generated__|gen|\.next|\.yarn)\/|[._-](?:generated|gen|min|pb)\.\w+$/;
const GENERATED_HEADER =
  /^\s*(?:\/\/|\/?\*|#).*(?:@generated\b|\bdo not (?:edit|modify)\b|\b(?:auto-?|automatically |code )generated\b|\bfile (?:is|was) generated\b)/im;
const HEADER_LENGTH = 600;

/** A test or a generated file, going by its path. */
export function isSideFile(file: string): boolean {
  const language = languageOf(file);
  return [TEST, GENERATED, language?.testFile, language?.generatedFile].some((pattern) => pattern?.test(file));
}

export const hasGeneratedHeader = (text: string): boolean => GENERATED_HEADER.test(text.slice(0, HEADER_LENGTH));
