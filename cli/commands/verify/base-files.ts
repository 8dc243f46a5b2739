import { readFileSync, symlinkSync } from 'node:fs';
import type { Repository } from '../../../base/changes/repository.js';
import { isRecord, parseJsonc } from '../../../base/jsonc.js';
import { ancestors, joinPath, parentFolder, realPath, relativeTo, resolvePath, statOf } from '../../../base/paths.js';
import { findOnDisk, policyFiles, type FindExtended } from '../../../engine/policy/find-extended.js';
import { replaceFile } from '../../../state/files.js';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*(['"])(\.\.?\/.*?)\1/g;
const IMPORT_ENDINGS = ['', '.js', '.cjs', '.json', '/index.js'];

/** The files of a commit. Those that make up a policy are copied to a folder, where they load as in a checkout. */
export class BaseFiles {
  /** Where the copied files are in the working tree. */
  readonly copied = new Set<string>();
  private readonly files: Set<string>;

  constructor(
    private readonly repository: Repository,
    private readonly commit: string,
    private readonly folder: string,
  ) {
    const names = repository.ask(['ls-tree', '-r', '-z', '--name-only', commit]) ?? '';
    this.files = new Set(names.split('\0'));
  }

  has(path: string): boolean {
    return this.files.has(relativeTo(this.repository.top, path) ?? '.');
  }

  private copyOf(path: string): string {
    return resolvePath(this.folder, relativeTo(this.repository.top, path) ?? '.');
  }

  originalOf(path: string): string {
    return resolvePath(this.repository.top, relativeTo(this.folder, path) ?? path);
  }

  /** Returns the file's text, unless the commit lacks it or it was copied before. */
  private copy(path: string): string | undefined {
    if (!this.has(path) || this.copied.has(path)) return undefined;
    this.copied.add(path);
    const name = `${this.commit}:${relativeTo(this.repository.top, path)}`;
    const text = this.repository.ask(['cat-file', 'blob', name]) ?? '';
    replaceFile(this.copyOf(path), text);
    for (const folder of ancestors(parentFolder(path)).filter((each) => relativeTo(this.repository.top, each))) {
      const modules = joinPath(folder, 'node_modules');
      if (statOf(modules) && !statOf(this.copyOf(modules))) symlinkSync(modules, this.copyOf(modules), 'junction');
    }
    return text;
  }

  private copyCode(path: string): void {
    for (const [, , name] of this.copy(path)?.matchAll(RELATIVE_IMPORT) ?? [])
      for (const ending of IMPORT_ENDINGS) this.copyCode(resolvePath(parentFolder(path), name + ending));
  }

  /** Copies a config with its gates. Returns the copy's path. */
  copyPolicy(path: string): string {
    const document = parseJsonc(this.copy(path) ?? '{}');
    const config = 'value' in document && isRecord(document.value) ? document.value : {};
    for (const file of [config.plugins].flat().filter((name) => typeof name === 'string'))
      this.copyCode(resolvePath(parentFolder(path), file));
    return this.copyOf(path);
  }

  /** An extended policy comes from the commit too, also where a package's name leads to a workspace. An installed one can't. */
  readonly findExtended: FindExtended = (name, from) => {
    const original = this.originalOf(from);
    const onDisk = findOnDisk(name, original);
    const beside = policyFiles(resolvePath(parentFolder(original), name.trim().replaceAll('\\', '/')));
    const now = 'path' in onDisk ? [realPath(onDisk.path)] : [];
    const tracked = (/^\.|^[^/]*\.jsonc?$/.test(name) ? [...beside, ...now] : now).find((file) => this.has(file));
    if (!tracked) return onDisk;
    const path = this.copyPolicy(tracked);
    return { path, text: readFileSync(path, 'utf8') };
  };
}
