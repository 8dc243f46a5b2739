// Generates a git monorepo of any size. The same size gives the same files.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PACKAGES = 200;
const FILES_PER_FOLDER = 50;
const FUNCTIONS_PER_FILE = 10;
const CHANGED_ONE_IN = 101;

/** No generated file has this function until `changeFiles` adds it. */
export const UNUSED_FUNCTION = 2 ** 20 - 1;

const words = (text) => text.split(' ');
const VERBS = words(
  'get set load save build parse format render create update remove find merge check apply resolve compute calculate collect sort ' +
    'filter validate normalize publish measure encode decode select compare schedule import export',
);
const KINDS = words(
  'Active Pending Shared Local Remote Draft Public Hidden Recent Default Nested Cached Signed Daily Empty Primary ' +
    'Visible Locked Failed Queued Linked Manual Global Partial Stale Final Raw Next Open Legacy Secure Custom',
);
const NOUNS = words(
  'User Order Invoice Scene Mesh Camera Route Token Session Report Ticket Message Account Payment Product Review ' +
    'Layer Widget Folder Channel Device Contract Shipment Profile Project Comment Budget Vendor Coupon Policy Survey Lesson',
);
const PARTS = words(
  'List Count Total Label Bounds Status Index Summary Range Price Owner Config History Limit Score Path ' +
    'Title Weight Offset Filter Version Schema Window Margin Target Source Digest Layout Cursor Batch Quota Header',
);

/** A different name for each of the first million numbers, with neighbours unlike each other. */
export function functionName(number) {
  const mixed = (number * 40_503) % 2 ** 20;
  return [VERBS, KINDS, NOUNS, PARTS].map((list, place) => list[(mixed >> (5 * place)) & 31]).join('');
}

export function functionSource(number, name = functionName(number)) {
  const [noun, part, kind] = [NOUNS[number % 32], PARTS[(number >> 5) % 32], KINDS[(number >> 10) % 32]];
  const head =
    number % 2
      ? `export function ${name}(items: ${noun}[], limit: number): number {`
      : `export const ${name} = (items: ${noun}[], limit: number): number => {`;
  return `${head}
  let total = ${number};
  for (const item of items) {
    if (item.is${kind} && item.${noun.toLowerCase()}${part} > limit) total += item.amount;
    else total -= clampAmount(item.amount, limit);
  }
  return Math.round(total / items.length);
}
`;
}

export const packageFolder = (file) => `packages/team-${String(file % PACKAGES).padStart(3, '0')}`;

export function sourcePath(file) {
  const inPackage = Math.floor(file / PACKAGES);
  return `${packageFolder(file)}/src/area-${Math.floor(inPackage / FILES_PER_FOLDER)}/module-${inPackage}.ts`;
}

/** The number of the first function in a file. */
export const firstFunction = (file) => file * FUNCTIONS_PER_FILE;

function sourceFile(file) {
  const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) =>
    functionSource(firstFunction(file) + index),
  );
  return ["import { clampAmount } from '../../../../shared/amounts.js';\n", ...functions].join('\n');
}

/** `gates` is the policy's top-level `gates`. Each package overrides the hub. */
export function generateMonorepo(root, size, gates) {
  const write = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  };
  const folders = Array.from({ length: PACKAGES }, (_, index) => packageFolder(index));
  for (const folder of folders) {
    write(`${folder}/package.json`, JSON.stringify({ name: folder.replace('packages/', '@acme/') }));
    write(`${folder}/.gitignore`, 'dist/\n');
    write(`${folder}/HUB.md`, `# ${folder}\n\n## C1. Totals\n\nSum with the shared helpers.\n`);
    write(
      `.cursor/rules/${folder.replace('packages/', '')}.mdc`,
      `---\nglobs: ${folder}/**\n---\nKeep amounts in cents.\n`,
    );
  }
  for (let file = 0; file < size; file++) write(sourcePath(file), sourceFile(file));
  write(
    'shared/amounts.ts',
    'export const clampAmount = (amount: number, limit: number): number => Math.min(amount, limit);\n',
  );
  write('AGENTS.md', '# Rules\n\nReuse before you write.\n');
  write('PRODUCT_TOOLS_AGENT_HUB.md', '# Hub\n\n## C0. Shared code\n');
  write('.gitignore', 'node_modules\n');
  write('package.json', JSON.stringify({ name: 'acme', private: true, workspaces: ['packages/*'] }));
  const overrides = folders.map((folder) => ({
    paths: [`${folder}/**`],
    gates: { 'preflight-sheet': { hub: `${folder}/HUB.md` } },
  }));
  write('preflight.config.json', JSON.stringify({ version: 1, paths: ['packages/**'], gates, overrides }, null, 2));
  for (const args of [
    ['init', '-q'],
    ['-c', 'core.bigFileThreshold=1', '-c', 'core.compression=1', 'add', '-A'],
  ])
    execFileSync('git', args, { cwd: root });
}

/** Work since the setup: 1% of the files are edited, and half of those are staged. The last gains a function. */
export function changeFiles(root, size) {
  const files = Array.from({ length: size / CHANGED_ONE_IN }, (_, index) =>
    sourcePath((index + 1) * CHANGED_ONE_IN - 1),
  );
  for (const file of files) appendFileSync(join(root, file), '// Edited.\n');
  const staged = files.filter((_, index) => index % 2).join('\n');
  execFileSync('git', ['update-index', '--stdin'], { cwd: root, input: staged });
  appendFileSync(join(root, files.at(-1)), functionSource(UNUSED_FUNCTION));
}
