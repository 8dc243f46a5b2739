import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { maskSecrets } from '../../../engine/run/mask-secrets.js';
import { agentOf } from '../../support/agent.js';
import { createProject } from '../../support/project.js';

const SECRET = 's3cr3tV4lue';

test.each([
  `curl -H "Authorization: Bearer ${SECRET}" localhost`,
  `curl -H 'X-Api-Key: ${SECRET}' localhost`,
  `curl -u me:${SECRET} localhost`,
  `curl 'localhost/?a=1&access_token=${SECRET}&b=2'`,
  `curl -d '{"password":"${SECRET}"}' localhost`,
  `GITHUB_TOKEN=${SECRET} gh pr list`,
  `export AWS_SECRET_ACCESS_KEY="${SECRET} x"`,
  `deploy --token ${SECRET}`,
  `DB_PASS=${SECRET} npm test`,
  `gpg --passphrase ${SECRET} a.gpg`,
  `curl -H "Authorization: ApiKey ${SECRET}" localhost`,
  `curl -H 'Cookie: a=1; b=${SECRET}' localhost`,
  `git clone https://${SECRET}${SECRET}@example.com/a.git`,
  `deploy --api-key=${SECRET}`,
  `git clone https://me:${SECRET}@example.com/a.git`,
  `mysql -uroot -p${SECRET}`,
  `docker login -u me -p ${SECRET}`,
  `npm config set //example.com/:_authToken ${SECRET}`,
  `use ghp_${SECRET}${SECRET}`,
  `use sk-ant-${SECRET}${SECRET}`,
  `use ${SECRET.repeat(3)}`,
])('masked: %s', (command) => {
  expect(maskSecrets(command)).not.toContain(SECRET);
  expect(maskSecrets(command)).toContain('***');
});

test.each([
  'git show 0123456789abcdef0123456789abcdef01234567',
  'cat src/auth/tokenizer.ts',
  'git push -u origin main',
  'grep -rn password src',
  'mkdir -p a/b',
])('kept: %s', (command) => {
  expect(maskSecrets(command)).toBe(command);
});

test('neither the log nor the journal holds file contents or tokens', () => {
  const project = createProject({ config: { gates: { 'read-before-edit': {} } } });
  const agent = agentOf(project);
  agent.write('notes.md', 'CONTENT');
  agent.read('notes.md');
  const commands = [
    "cat > notes.md <<'EOF'\nCONTENT\nEOF",
    'echo CONTENT > notes.md',
    'echo "CONTENT" > "$OUT"',
    'echo a\\;CONTENT \\\n CONTENT > notes.md',
    "echo 'CONTENT' > notes.md; if",
    "cat > notes.md <<'.'\nCONTENT\n.",
    'sed -i s/a/CONTENT/g notes.md',
    `echo ${SECRET} | docker login --password-stdin`,
    'printf "%s\\n" "CONTENT" | tee notes.md',
    'cat > notes.md <<< CONTENT',
    "sed -i 's/a/CONTENT/' notes.md",
    `node -e "fs.writeFileSync('notes.md', 'CONTENT')"`,
    `bash -c 'echo CONTENT > notes.md'`,
    `curl -H "Authorization: Bearer ${SECRET}" localhost`,
    `deploy --token ${SECRET}`,
  ];
  for (const command of commands) agent.ask({ kind: 'run', command });
  const stored = readdirSync(project.path('.preflight/state'), { recursive: true })
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => project.read(`.preflight/state/${file}`));
  expect(stored.join('')).not.toMatch(/CONTENT|s3cr3t/);
  expect(project.log().at(-1)).toMatchObject({ command: 'deploy --token ***', outcome: 'attempt', tool: 'Bash' });
});
