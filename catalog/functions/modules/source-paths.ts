import { relativeTo, statOf } from '../../../base/paths.js';
import { SCRIPT_EXTENSIONS } from '../script/extensions.js';

const OUTPUT_FOLDER = /^\.?(?:dist|build|lib|out|output|esm?|cjs|types)(?:[-_.]\w+)?$/;
const BUILT_EXTENSION = /(?:\.(?:esm?|cjs|umd|min))?(?:\.d)?\.[cm]?[jt]sx?$/;
const MAX_OUTPUT_DEPTH = 3;

/** Absolute folders, from a package's tsconfig.json. */
export interface BuildFolders {
  outDir?: string;
  rootDir?: string;
}

/** The file that an import of this path means. TypeScript lets `./a.js` stand for `a.ts`. */
export function moduleFile(base: string): string | undefined {
  const typed = /\.[cm]?jsx?$/.test(base) ? [base.replace(/js(x?)$/, 'ts$1'), base.replace(/js$/, 'tsx')] : [];
  const completed = [`${base}.`, `${base}/index.`].flatMap((stem) =>
    [...SCRIPT_EXTENSIONS, 'd.ts'].map((extension) => stem + extension),
  );
  return [...typed, base, ...completed].find((candidate) => statOf(candidate)?.isFile());
}

/** The source of a package's built file, which need not exist: `dist/esm/v3/index.js` comes from `src/v3/index.ts`. */
export function sourceOfBuilt(path: string, folder: string, { outDir, rootDir }: BuildFolders): string | undefined {
  const stem = path.replace(BUILT_EXTENSION, '');
  const parts = relativeTo(folder, stem)?.split('/') ?? [];
  const depths = OUTPUT_FOLDER.test(parts[0] ?? '') ? Math.min(MAX_OUTPUT_DEPTH, parts.length - 1) : 0;
  const tails = Array.from({ length: depths }, (_, depth) => parts.slice(depth + 1).join('/'));
  const configured = outDir && outDir !== folder && relativeTo(outDir, stem);
  const roots = [...(rootDir ? [rootDir] : []), `${folder}/src`, `${folder}/source`];
  // A `lib/` that exists may well hold the sources, and then a namesake above it is another file.
  const isOutput = configured || (depths > 0 && !moduleFile(stem));
  for (const tail of configured ? [configured, ...tails] : tails) {
    for (const root of isOutput ? [...roots, folder] : roots) {
      const source = moduleFile(`${root}/${tail}`);
      if (source) return source;
    }
  }
  return undefined;
}
