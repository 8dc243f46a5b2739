import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { HOST_NAMES } from '../../hosts/index.js';
import { projectSource } from '../../engine/policy/source.js';
import { copiedPrograms, hostFile, registrationFor } from '../../hosts/settings/registration.js';
import { replaceFile } from '../../state/files.js';
import { commitAll, PACKAGE_ROOT, scratchFolder, writeFiles } from './files.js';
import { cliInThread } from './in-process/programs.mjs';

/** With this in its environment, each run of the hook or the command line is a process of its own, as in real use. */
export const REAL_PROCESSES = { REAL_PROCESSES: '1' };

/** Real processes with the thread's long time limits, for a test whose verdict rests on a search or on git. */
export const PATIENT_PROCESSES = {
  ...REAL_PROCESSES,
  NODE_OPTIONS: `--import ${new URL('in-process/patient-process.mjs', import.meta.url).href}`,
};

export const TRUE_SHEET = 'DRY: src/math.ts :: calculateSceneBounds\nCARD: C3\nUI: none\n';

export const STANDARD_FILES = {
  'docs/rules.md': '# Rules\n\nReuse what exists.\n',
  'PRODUCT_TOOLS_AGENT_HUB.md': '# Hub\n\n## C1. Selection\n\n## C3. Scene bounds\n\n## C30. Export\n',
  'src/math.ts': 'export function calculateSceneBounds(points: number[]) {\n  return Math.max(...points);\n}\n',
  'src/a.ts': 'export const a = 1;\n',
};

export const STANDARD_CONFIG = {
  version: 1,
  gates: { 'required-reads': { files: ['docs/rules.md'] }, 'preflight-sheet': {} },
};

/** A folder, and the built command line run in it. */
export function projectAt(root, env = {}) {
  function cli(args, given = {}) {
    const options = { cwd: root, ...given, env: { ...process.env, ...env, ...given.env } };
    return (
      cliInThread(args, options) ??
      spawnSync(process.execPath, [join(PACKAGE_ROOT, 'dist/preflight.cjs'), ...args], {
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
        ...options,
      })
    );
  }
  return {
    root,
    env,
    cli,
    path: (file) => join(root, file),
    has: (file) => existsSync(join(root, file)),
    read: (file) => readFileSync(join(root, file), 'utf8'),
    write: (files) => void writeFiles(root, files),
    log: (...args) =>
      cli(['log', '--json', ...args])
        .stdout.split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

/** A project with the built package linked into node_modules and nothing set up: for tests that run `init`. */
export function bareProject(files = {}, { prefix, env } = {}) {
  const root = scratchFolder(files, prefix);
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  symlinkSync(PACKAGE_ROOT, join(root, 'node_modules/preflight-gate'), 'junction');
  return projectAt(root, env);
}

/** What `init` would register, written directly because that is quicker. */
function registerHosts(root, hosts = HOST_NAMES) {
  const source = projectSource(root);
  for (const { path, shipped } of copiedPrograms(source, hosts))
    replaceFile(path, readFileSync(join(PACKAGE_ROOT, shipped)));
  for (const host of hosts)
    replaceFile(hostFile(host, source), `${JSON.stringify(registrationFor(host, source), null, 2)}\n`);
}

/** A project with the standard files, a policy, and every host registered. With `git`, it is committed. */
export function createProject({ config = STANDARD_CONFIG, files = {}, git = false, hosts, prefix, env } = {}) {
  const project = bareProject(
    { ...STANDARD_FILES, 'preflight.config.json': config, '.gitignore': 'node_modules\n', ...files },
    { prefix, env },
  );
  registerHosts(project.root, hosts);
  if (git) commitAll(project.root);
  return project;
}
