export type Language = 'script' | 'component' | 'python' | 'go' | 'rust' | 'shell';

export const EXTENSIONS: Record<Language, string[]> = {
  script: ['ts', 'tsx', 'js', 'jsx', 'mts', 'cts', 'mjs', 'cjs'],
  component: ['vue', 'svelte'],
  python: ['py'],
  go: ['go'],
  rust: ['rs'],
  shell: ['sh', 'bash', 'zsh'],
};

const LANGUAGES = Object.keys(EXTENSIONS) as Language[];

export function languageOf(file: string): Language | undefined {
  const extension = /\.(\w+)$/.exec(file)?.[1]?.toLowerCase() ?? '';
  return LANGUAGES.find((language) => EXTENSIONS[language].includes(extension));
}

/** For a script that has no extension. */
export function languageOfShebang(text: string): Language | undefined {
  const program = /^#!.*?\b(node|python|(?:ba|z|da|k)?sh)[\d.]*(?:\s|$)/.exec(text)?.[1];
  if (program === undefined) return undefined;
  return program === 'node' ? 'script' : program === 'python' ? 'python' : 'shell';
}

const TEST =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|fixtures|e2e|cypress)\/|[._-](?:test|spec|cy|stories)(?:-d)?\.\w+$|(?:^|\/)test_[^/]*$/;
const GENERATED =
  /(?:^|\/)(?:dist|vendor|generated|__generated__|gen|\.next|\.yarn)\/|[._-](?:generated|gen|min|pb)\.\w+$|\.d\.[cm]?ts$/;
const GENERATED_HEADER =
  /^\s*(?:\/\/|\/?\*|#).*(?:@generated\b|\bdo not (?:edit|modify)\b|\b(?:auto-?|automatically |code )generated\b|\bfile (?:is|was) generated\b)/im;
const HEADER_LENGTH = 600;

/** A test or a generated file, going by its path. */
export const isSideFile = (file: string): boolean => TEST.test(file) || GENERATED.test(file);

export const hasGeneratedHeader = (text: string): boolean => GENERATED_HEADER.test(text.slice(0, HEADER_LENGTH));
