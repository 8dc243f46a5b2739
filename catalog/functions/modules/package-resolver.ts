import type TS from 'typescript';
import { ancestors, relativeTo, statOf } from '../../../base/paths.js';
import { MIB, readText } from '../../../base/text.js';
import type { Workspace } from '../../workspaces.lazy.js';
import { ts } from '../syntax/typescript.js';
import { moduleFile, sourceOfBuilt } from './source-paths.js';

export type Resolve = (importer: string, specifier: string) => string | undefined;

const INSTALLED = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)(.*)$/;
const CONDITIONS = ['source', 'development', 'node'];
/** A team's own condition for its sources, such as `"@acme/source"`. */
const SOURCE_CONDITION = /(?<=")[^".]*(?:source|src)[^"]*(?=":)/g;

/**
 * Resolves aliases and package names with TypeScript's own resolver. It is shown the project as if every workspace were
 * installed and built, with each built file standing for its source. So it needs neither node_modules nor a build.
 */
export function packageResolver(root: string, workspaces: Map<string, Workspace>): Resolve {
  const configs = new Map<string, TS.ParsedCommandLine | undefined>();
  const exported = JSON.stringify([...workspaces.values()].map(({ manifest }) => [manifest.exports, manifest.imports]));
  const conditions = [...CONDITIONS, ...new Set(exported.match(SOURCE_CONDITION))];

  function linked(path: string): string {
    const [, name = '', rest] = INSTALLED.exec(path) ?? [];
    const folder = workspaces.get(name)?.folder;
    return folder ? folder + rest : path;
  }

  const isFile = (path: string): boolean => statOf(linked(path))?.isFile() ?? false;
  const readFile = (path: string): string | undefined => readText(linked(path), MIB).text;

  function configAt(path: string): TS.ParsedCommandLine | undefined {
    if (configs.has(path)) return configs.get(path);
    // Errors are left alone: a missing base or an unknown option takes nothing from the aliases that are there.
    const config = ts.getParsedCommandLineOfConfigFile(path, undefined, {
      useCaseSensitiveFileNames: true,
      getCurrentDirectory: () => root,
      readDirectory: () => [],
      fileExists: isFile,
      readFile,
      onUnRecoverableConfigFileDiagnostic: () => {},
    });
    configs.set(path, config);
    return config;
  }

  /** The nearest config, then those that it refers to: Vite keeps its aliases in tsconfig.app.json. */
  function optionsFor(importer: string): TS.CompilerOptions[] {
    const path = ancestors(importer)
      .filter((folder) => relativeTo(root, folder) !== undefined)
      .flatMap((folder) => [`${folder}/tsconfig.json`, `${folder}/jsconfig.json`])
      .find(isFile);
    const config = path === undefined ? undefined : configAt(path);
    const beside = config?.projectReferences?.filter((other) => other.path.endsWith('.json')) ?? [];
    return [config?.options ?? {}, ...beside.map((other) => configAt(other.path)?.options ?? {})];
  }

  function sourceOf(asked: string): string | undefined {
    // For `View.vue`, TypeScript looks for `View.d.vue.ts`.
    const path = linked(asked).replace(/\.d\.(vue|svelte|astro)\.ts$/, '.$1');
    const home = ancestors(path).find((folder) => relativeTo(root, folder) && isFile(`${folder}/package.json`));
    const isBuildable = home !== undefined && !path.endsWith('.json') && !INSTALLED.test(path);
    const source = isBuildable && sourceOfBuilt(path, home, configAt(`${home}/tsconfig.json`)?.options ?? {});
    // A declaration file has no bodies, so its script is preferred.
    const script = path.replace(/\.d\.([cm]?)ts$/, '.$1js');
    return source || [script, path].find(isFile);
  }

  const host: TS.ModuleResolutionHost = { fileExists: (path) => sourceOf(path) !== undefined, readFile };

  /** A bundler may give its output any name, and then only convention leads to the entry. */
  function usualEntry(specifier: string): string | undefined {
    const workspace = workspaces.get(specifier);
    if (!workspace) return undefined;
    const { source } = workspace.manifest;
    return moduleFile(`${workspace.folder}/${typeof source === 'string' ? source : 'src/index'}`);
  }

  return (importer, specifier) => {
    for (const own of optionsFor(importer)) {
      const options = {
        ...own,
        allowJs: true,
        module: ts.ModuleKind.Preserve,
        moduleResolution: ts.ModuleResolutionKind.Bundler,
        customConditions: [...(own.customConditions ?? []), ...conditions],
      };
      for (const mode of [ts.ModuleKind.ESNext, ts.ModuleKind.CommonJS] as const) {
        const found = ts.resolveModuleName(specifier, importer, options, host, undefined, undefined, mode);
        if (found.resolvedModule) return sourceOf(found.resolvedModule.resolvedFileName);
      }
    }
    return usualEntry(specifier);
  };
}
