import type { Import } from '../parsed-function.js';
import { readSource } from '../source-file.js';

export interface Workspace {
  /** Relative to the root. */
  folder: string;
  /** What others import it by, such as `@acme/core`. */
  name: string;
}

export interface ImportedName {
  name: string;
  importers: number;
  /** One of the files that import it, and from which module. */
  file: string;
  module: string;
}

/** The index keeps no imports of tests, and a package of test helpers has no other users. */
export const importsInTest = (path: string): Import[] =>
  [...(readSource(path).text ?? '').matchAll(/^import \{([^{}]*)\} from ['"]([^'"]+)/gm)].map(
    ([, list = '', module = '']) => ({
      module,
      names: list.split(',').flatMap((item) => /^\s*([\w$]+)(?: as [\w$]+)?\s*$/.exec(item)?.[1] ?? []),
    }),
  );

/** How many files import each name from each workspace. */
export class ImportCounts {
  private readonly counts = new Map<string, Map<string, ImportedName>>();
  private readonly deepestFirst: Workspace[];

  constructor(workspaces: Workspace[]) {
    this.deepestFirst = workspaces.toSorted((a, b) => b.folder.length - a.folder.length);
  }

  add(file: string, imports: Import[]): void {
    const home = this.deepestFirst.find(({ folder }) => file.startsWith(`${folder}/`));
    for (const { module, names } of imports) {
      const from = this.deepestFirst.find(({ name }) => name && (module === name || module.startsWith(`${name}/`)));
      const key = from && from !== home ? `outside ${from.folder}` : `inside ${home?.folder}`;
      const counts = this.counts.get(key) ?? new Map<string, ImportedName>();
      this.counts.set(key, counts);
      for (const name of names) {
        // Within a workspace, the module's own name tells a library's `Button` from the project's.
        const id = from ? name : `${name} ${module.replace(/.*\/|\.[jt]sx?$/g, '')}`;
        const known = counts.get(id);
        counts.set(id, {
          ...(known && known.file < file ? known : { name, file, module }),
          importers: (known?.importers ?? 0) + 1,
        });
      }
    }
  }

  private ranked(key: string): ImportedName[] {
    return [...(this.counts.get(key)?.values() ?? [])].sort(
      (a, b) => b.importers - a.importers || (a.name < b.name ? -1 : 1),
    );
  }

  fromOutside(folder: string): ImportedName[] {
    return this.ranked(`outside ${folder}`);
  }

  /** What its own files import, libraries included. */
  fromInside(folder: string): ImportedName[] {
    return this.ranked(`inside ${folder}`);
  }
}
