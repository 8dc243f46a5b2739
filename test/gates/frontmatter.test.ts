import { expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import frontmatter from '../../gates/frontmatter.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { scratchFolder } from '../support/files.js';
import { createProject } from '../support/project.js';

process.env.HOME = scratchFolder();
const SKILL = 'skills/a/SKILL.md';
const GOOD = '---\nname: a\ndescription: Does a thing\n---\nBody\n';
const options = {
  rules: [
    { paths: ['**/SKILL.md'], require: { name: '', description: 'when to use it' } },
    { paths: ['~/memory/*.md', '!~/memory/MEMORY.md'], require: ['metadata.type'] },
    { paths: ['.cursor/rules/*.mdc'], require: ['description', 'globs'] },
    { paths: ['skills/paid/**'], require: ['owner'] },
  ],
};
const skill = (name, content) => ({ name, write: { path: SKILL, content } });
const edit = (name, search, replacement) => ({ name, write: { path: SKILL, edits: [{ search, replacement }] } });
const patch = (line) =>
  `apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: ${SKILL}\n@@\n name: a\n-description: Does a thing\n+${line}\n*** End Patch\nEOF`;

testGate(frontmatter, {
  test,
  options,
  files: { [SKILL]: GOOD, 'draft.md': 'No frontmatter\n' },
  pass: [
    skill('a BOM and CRLF', `\uFEFF${GOOD.replaceAll('\n', '\r\n')}`),
    skill('false and a date are values', '---\nname: false\ndescription: 2026-01-01\n---\n'),
    edit('an edit of the body', 'Body', 'Text'),
    { name: 'a patch that keeps the fields', run: patch('description: Other') },
    { write: 'README.md' },
    { write: '~/memory/MEMORY.md' },
    { write: { path: '~/memory/a.md', content: '---\nmetadata:\n  type: user\n---\n' } },
    { write: { path: '.cursor/rules/a.mdc', content: '---\ndescription: a: b\nglobs: *.ts\n---\n' } },
    { delete: SKILL },
    { name: 'a file built in steps', run: `echo --- > ${SKILL}; echo 'name: a' >> ${SKILL}; cat rest >> ${SKILL}` },
    { name: 'a copy of a file that the call writes first', run: `generate > draft.md && cp draft.md ${SKILL}` },
  ],
  deny: [
    {
      ...skill('one field missing', '---\nname: a\n---\n'),
      says: /^(?![^]*- name)[^]*- description is missing: when to use it/,
      reason: 'deny-frontmatter',
    },
    {
      ...skill('empty fields', '---\nname: []\ndescription: " "\n---\n'),
      says: ['name is empty', 'description is empty'],
    },
    { ...skill('no frontmatter', '# A\n'), says: '---\nname: <value>\ndescription: <when to use it>\n---' },
    { ...skill('bad YAML', '---\nname: a\ndescription: Use when: x\n---\n'), says: ['line 3', 'quotes'] },
    { ...skill('a blank first line', `\n${GOOD}`), says: 'line 1' },
    { ...edit('an edit that empties a field', ' Does a thing', ''), says: 'description is empty' },
    { name: 'a patch that drops a field', run: patch('other: x'), says: 'description is missing' },
    { run: `cat > ${SKILL} <<'EOF'\n---\nname: a\n---\nEOF`, says: 'description is missing' },
    { run: 'mv draft.md skills/a/SKILL.md', says: 'no frontmatter' },
    { write: '~/.claude/skills/b/SKILL.md' },
    { write: { path: '~/memory/a.md', content: GOOD }, says: 'metadata.type is missing' },
    {
      write: { path: '.cursor/rules/a.mdc', content: '---\ndescription: a\nglobs: []\n---\n' },
      says: 'globs is empty',
    },
    { write: { path: 'skills/paid/SKILL.md', content: '---\nname: a\n---\n' }, says: ['description', 'owner'] },
  ],
});

test.each(HOSTS)('%s: a shell write of unknown content is checked afterwards', (host) => {
  const project = createProject({
    config: { version: 1, gates: { frontmatter: options } },
    files: { [SKILL]: GOOD, 'good.md': GOOD },
  });
  const agent = agentOf(project, host);
  expect(agent.run(`grep -v description good.md > ${SKILL}`)).toMatchObject({
    denied: false,
    context: expect.stringContaining('description is missing'),
  });
  expect(agent.run(`grep . good.md > ${SKILL}`)).toMatchObject({ denied: false, context: undefined });
});
