// Makes a scratch repository of other people's source. None of that source is run, and none enters this project.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'preflight-gate-bench');
const COPIED = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|java)$|(?:^|\/)package\.json$/;

const output = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });

/** `@tldraw/editor@5.1.1` becomes `tldraw-editor`. */
const folderName = (spec) => spec.replace(/^@/, '').replace(/@.*/, '').replace('/', '-');

/** The folder `name` in the cache, which `fill` makes if it is missing. */
export function cached(name, fill) {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const temporary = mkdtempSync(`${folder}-`);
  try {
    fill(temporary);
    renameSync(temporary, folder);
  } finally {
    rmSync(temporary, { recursive: true, force: true });
  }
  return folder;
}

/** Each package's `src/` and manifest, under `packages/`. */
export function copyPackages(specs, root) {
  for (const spec of specs) {
    const unpacked = cached(spec.replace('/', '+'), (folder) => {
      const tarball = output(folder, 'npm', 'pack', '--silent', '--ignore-scripts', spec).trim();
      output(folder, 'tar', '-xzf', tarball, '--strip-components=1', 'package/src', 'package/package.json');
      rmSync(join(folder, tarball));
    });
    cpSync(unpacked, join(root, 'packages', folderName(spec)), { recursive: true });
  }
}

/** The source and manifests of `owner/name`, from its checkout in `folder`. */
export function copyCheckout(folder, repo, commit, root) {
  const checkout = join(folder, basename(repo));
  if (!existsSync(checkout) || output(checkout, 'git', 'rev-parse', 'HEAD').trim() !== commit)
    throw new Error(`${checkout} must be a checkout of ${repo} at ${commit}.`);
  for (const file of output(checkout, 'git', 'ls-files', '-z').split('\0'))
    if (COPIED.test(file)) cpSync(join(checkout, file), join(root, file), { verbatimSymlinks: true });
}

export function track(root) {
  output(root, 'git', 'init', '-q');
  output(root, 'git', 'add', '-Af');
}
