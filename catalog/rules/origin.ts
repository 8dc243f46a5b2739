import type { RuleFormat } from './format.js';
import { cursor } from './formats/cursor.js';
import { FORMATS } from './formats/index.js';

/** What a file's path tells about it. */
export interface Origin {
  format: RuleFormat;
  /** The folder that it is about: `''`, or a path with a closing slash. */
  folder: string;
  /** It is one of the format's `rules`, not of its `files`. */
  inRuleFolder?: boolean;
}

/** Undefined for a file in no rule format. */
export function originOf(file: string): Origin | undefined {
  const path = `/${file}`;
  for (const format of FORMATS) {
    for (const place of format.rules?.folders ?? []) {
      const at = path.indexOf(`/${place}/`);
      if (at >= 0 && format.rules?.names.test(path.slice(at + place.length + 2)))
        return { format, folder: file.slice(0, at), inRuleFolder: true };
    }
  }
  for (const format of FORMATS) {
    // The longest name, since `.claude/CLAUDE.md` also ends in `CLAUDE.md`.
    const [name] = format.files.filter((each) => path.endsWith(`/${each}`)).sort((a, b) => b.length - a.length);
    if (name) return { format, folder: file.slice(0, -name.length) };
  }
  // The extension says how to read it, wherever it is kept.
  return cursor.rules?.names.test(file) ? { format: cursor, folder: '', inRuleFolder: true } : undefined;
}
