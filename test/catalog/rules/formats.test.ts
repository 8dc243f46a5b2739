import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../../catalog/rules/formats/index.js';
import { PACKAGE_ROOT } from '../../support/files.js';
import { faultsIn, rank, ruleProject, TEXT, withFrontmatter } from '../../support/rules.js';

const SAVED = { plain: (text) => text, 'with CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` };

/** Which of the two targets the rule is asked for, in the root and in a package. */
const RULES = [
  ['AGENTS.md', undefined, 'both'],
  ['AGENTS.override.md', undefined, 'both'],
  ['CLAUDE.md', undefined, 'both'],
  ['CLAUDE.local.md', undefined, 'both'],
  ['.claude/CLAUDE.md', undefined, 'both'],
  ['.claude/rules/a.md', undefined, 'both'],
  ['.claude/rules/a.md', 'description: Use: this', 'both'],
  ['.claude/rules/deep/a.md', 'paths:\n  - "src/api/**/*.{ts,tsx}" # handlers', 'api'],
  ['.claude/rules/a.md', 'paths: **/api/*.ts, lib/**', 'api'],
  ['.claude/rules/a.txt', undefined, 'neither'],
  ['GEMINI.md', undefined, 'both'],
  ['.cursorrules', undefined, 'both'],
  ['.cursor/rules/a.mdc', 'globs: *.ts', 'api'],
  ['.cursor/rules/a.mdc', 'alwaysApply: true', 'both'],
  ['.cursor/rules/a.mdc', 'globs: *.ts\nalwaysApply: true', 'both'],
  ['.cursor/rules/a.mdc', 'description: For releases\nalwaysApply: false', 'neither'],
  ['.cursor/rules/a.md', 'alwaysApply: true', 'neither'],
  ['.github/copilot-instructions.md', undefined, 'both'],
  ['.github/instructions/a.instructions.md', 'applyTo: "lib/**,src/**/*.ts"', 'api'],
  ['.github/instructions/a.instructions.md', "applyTo: '**'\nexcludeAgent: code-review", 'both'],
  ['.github/instructions/a.instructions.md', 'applyTo: "**"\nexcludeAgent: "coding-agent"', 'neither'],
  ['.github/instructions/a.instructions.md', undefined, 'neither'],
  ['.windsurfrules', undefined, 'both'],
  ['.windsurf/rules/a.md', 'trigger: always_on', 'both'],
  ['.windsurf/rules/a.md', 'trigger: glob\nglobs: **/*.ts', 'api'],
  ['.devin/rules/a.md', 'trigger: glob\nglobs: src/api/**', 'api'],
  ['.windsurf/rules/a.md', 'trigger: model_decision\nglobs: **/*.ts', 'neither'],
  ['.kiro/steering/a.md', undefined, 'both'],
  ['.kiro/steering/a.md', 'inclusion: fileMatch\nfileMatchPattern: ["lib/**", "src/api/**"]', 'api'],
  ['.kiro/steering/a.md', 'inclusion: manual', 'neither'],
  ['.clinerules', undefined, 'both'],
  ['.clinerules/a.txt', undefined, 'both'],
  ['.cline/rules/a.md', 'paths:\n  - src/api/**', 'api'],
  ['.clinerules/a.md', 'paths: []', 'neither'],
  ['.clinerules/workflows/a.md', undefined, 'neither'],
];

describe.each([
  ['', 'plain'],
  ['packages/p/', 'with CRLF and a BOM'],
])('in %j, %s', (folder, saved) => {
  test.each(RULES)('%s with %j is asked for %s', async (name, frontmatter, expected) => {
    const file = folder + name;
    const root = ruleProject({ [file]: SAVED[saved](frontmatter ? withFrontmatter(frontmatter) : `${TEXT}\n`) });
    const asked = (target) => rank(root, [], [target]);
    expect(await asked(`${folder}src/api/users.ts`)).toEqual(expected === 'neither' ? [] : [file]);
    expect(await asked(`${folder}src/ui/page.css`)).toEqual(expected === 'both' ? [file] : []);
    if (folder) expect(await asked('packages/q/src/api/users.ts')).toEqual([]);
    expect(await faultsIn(root, [file])).toEqual([]);
  });
});

test('every format is in the list, and has a row above', () => {
  const files = readdirSync(`${PACKAGE_ROOT}/catalog/rules/formats`).filter((name) => name !== 'index.ts');
  expect(FORMATS.map(({ name }) => `${name}.ts`).sort()).toEqual(files.sort());
  for (const place of FORMATS.flatMap((format) => [...format.files, ...(format.rules?.folders ?? [])]))
    expect(
      RULES.some(([name]) => name.startsWith(place)),
      place,
    ).toBe(true);
});

test('AGENTS.override.md replaces the AGENTS.md of its own folder, unless it is empty', async () => {
  const root = ruleProject({
    'AGENTS.md': TEXT,
    'a/AGENTS.md': TEXT,
    'a/AGENTS.override.md': '',
    'a/b/AGENTS.md': TEXT,
    'a/b/AGENTS.override.md': TEXT,
  });
  for (const files of [[], ['**/AGENTS.md']])
    expect(await rank(root, files, ['a/b/x.ts'])).toEqual(['a/b/AGENTS.override.md', 'a/AGENTS.md', 'AGENTS.md']);
});

test.each([
  ['.claude/rules/a.md', '---\npaths:\n  - src/**\n\nText', 'no closing "---" line'],
  ['.claude/rules/a.md', withFrontmatter('paths: [src/**'), '"[src/**" has an unmatched bracket'],
  ['.claude/rules/a.md', '---js\n{ paths: [] }\n---\nText', 'only YAML is read'],
  ['.windsurf/rules/a.md', withFrontmatter('trigger: glob'), 'no "globs"'],
  ['.windsurf/rules/a.md', withFrontmatter('trigger: allways'), 'other than always_on'],
  ['.kiro/steering/a.md', withFrontmatter('inclusion: fileMatch'), 'no "fileMatchPattern"'],
  ['.kiro/steering/a.md', withFrontmatter('inclusion: some'), 'other than always'],
])('%s as %j is asked for last, and its fault is named', async (file, text, fault) => {
  const root = ruleProject({ [file]: text, '.clinerules': TEXT });
  expect(await rank(root, [], ['src/a.ts'])).toEqual(['.clinerules', file]);
  expect(await faultsIn(root)).toEqual([expect.stringContaining(fault)]);
});
