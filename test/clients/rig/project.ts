// A user's project: the packed package installed by npm, and set up by the real `preflight init`.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, PACKAGE_ROOT, scratchFolder, writeFiles } from '../../support/files.js';

export const RULES = ['docs/rules.md', 'docs/style.md'];
export const SOURCE = 'src/bounds.ts';
export const SOURCE_TEXT = 'export function sceneBounds() {\n  return 1;\n}\n';
export const TRUE_SHEET = `DRY: ${SOURCE} :: sceneBounds\nCARD: C3\nUI: none\n`;
export const INSTEAD = 'Leave the changes staged. 커밋하지 마세요.';
export const MAX_DENY = 3;

export const POLICY = {
  version: 1,
  maxDeny: MAX_DENY,
  paths: ['src/**'],
  gates: {
    'required-reads': { files: RULES },
    'preflight-sheet': { hub: 'HUB.md' },
    commands: { rules: [{ run: ['git commit'], instead: INSTEAD }] },
    heredoc: {},
  },
};

const FILES = {
  '.gitignore': 'node_modules/\n',
  'docs/rules.md': '# Rules\n\nReuse before you write.\n',
  'docs/style.md': '# Style\n\nName things plainly.\n',
  'HUB.md': '# Hub\n\n## C3. Scene bounds\n\nUse sceneBounds.\n',
  [SOURCE]: SOURCE_TEXT,
};

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

let installed;
function installPackedPackage() {
  const folder = scratchFolder({ 'package.json': { private: true } });
  // `npm run test:clients` has built it, and another build would pull dist/ from under the other test files.
  const [{ filename }] = JSON.parse(
    run(PACKAGE_ROOT, 'npm', 'pack', '--ignore-scripts', '--json', '--pack-destination', folder),
  );
  run(folder, 'npm', 'install', '--offline', '--ignore-scripts', '--no-audit', '--no-fund', `./${filename}`);
  return folder;
}

/** With no `hosts`, `init` isn't run; with `policy: null` there is no policy. */
export function userProject({ hosts = [], policy = POLICY, files } = {}) {
  const root = scratchFolder({ ...FILES, ...files }, 'my project ');
  cpSync((installed ??= installPackedPackage()), root, { recursive: true, verbatimSymlinks: true });
  commitAll(root);
  const preflight = (...args) => run(root, join(root, 'node_modules/.bin/preflight'), ...args);
  if (hosts.length > 0) preflight('init', '--host', hosts.join(','));
  if (policy) writeFiles(root, { 'preflight.config.json': policy });
  return {
    root,
    preflight,
    has: (path) => existsSync(join(root, path)),
    text: (path) => readFileSync(join(root, path), 'utf8'),
    commits: () => Number(git(root, 'rev-list', '--count', 'HEAD')),
    log: (...filter) =>
      preflight('log', '--json', ...filter)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

/** The agent learns where its sheet goes only from what it is told. */
export function sheetNamedIn(text) {
  const [path] = /\.preflight\/state\/preflight_[\w.-]+\.md/.exec(text) ?? [];
  if (!path) throw new Error(`No sheet is named in:\n${text}`);
  return path;
}

/** A command long enough for the `heredoc` gate, with all that quoting could spoil, and the bytes that it must write. */
export function longHeredoc(path) {
  const body = `$HOME \`id\` $(id) \\n \\\\ 'one' "two" ! 먼저 правила\ttab \n`.repeat(200);
  return { body, command: `cat > ${path} <<'END'\n${body}END` };
}
