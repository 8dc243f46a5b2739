import type { Language } from './language.js';
import { script } from './script.js';

// One that is left open runs to the end, which keeps the scan linear.
const COMMENT_OR_SCRIPT =
  /<!--[^]*?(?:-->|$)|<script(?=[\s>])((?:"[^"]*"|'[^']*'|[^<>"'])*)(?:(?<=\/)>|>([^]*?)(?:<\/script\s*>|$))/dg;
const DATA_TYPE = /(?:^|\s)type=(?!["']?(?:module|(?:text|application)\/(?:java|type|ecma)script|ts)\b)/;
const ASTRO_FRONTMATTER = /^\s*---([^]*?)(?:\n---|$)/d;
/** All that a Vue component's options hold but its methods and computed values: `data`, `mounted`, a watcher. */
const VUE_OPTION = /^default\.(?!methods\.|computed\.)/;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** The scripts as one TypeScript file. All else is blanked, so that lines and columns stay. */
function scriptsOf(file: string, text: string): [file: string, text: string] {
  const frontmatter = /\.astro$/i.test(file) ? ASTRO_FRONTMATTER.exec(text)?.indices?.[1] : undefined;
  const markup = frontmatter ? blank(text.slice(0, frontmatter[1])) + text.slice(frontmatter[1]) : text;
  const tags = [...markup.matchAll(COMMENT_OR_SCRIPT)].filter(([, attributes = '']) => !DATA_TYPE.test(attributes));
  let code = '';
  for (const range of [frontmatter, ...tags.map(({ indices }) => indices?.[2])])
    if (range) code += blank(text.slice(code.length, range[0])) + text.slice(...range);
  const hasJsx = tags.some(([, attributes = '']) => /\blang=["']?[jt]sx/.test(attributes));
  return [`${file}.${hasJsx ? 'tsx' : 'ts'}`, code];
}

export const component: Language = {
  name: 'Vue, Svelte, Astro',
  family: script.family,
  extensions: ['vue', 'svelte', 'astro'],
  generatedFile: /(?:^|\/)\.(?:nuxt|svelte-kit|astro)\//,
  failsWhole: true,
  outline: (file, text) => script.outline(...scriptsOf(file, text)),
  async parse(file, text) {
    const parsed = await script.parse(...scriptsOf(file, text));
    for (const found of parsed.functions) found.dictated ||= VUE_OPTION.test(found.path.join('.'));
    return parsed;
  },
};
