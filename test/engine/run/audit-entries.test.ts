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
  `$env:API_TOKEN = "${SECRET}"`,
  `[Environment]::SetEnvironmentVariable("API_TOKEN", "${SECRET}", "User")`,
  `ConvertTo-SecureString '${SECRET}' -AsPlainText`,
  `setx API_KEY ${SECRET}`,
  `python -c "password = '${SECRET}'"`,
  `python -c "os.environ['DB_PASSWORD'] = '${SECRET}'"`,
  `node -e 'go({ dbPass: "${SECRET}" })'`,
  `php -r "go(['password' => '${SECRET}']);"`,
  `PASS=${SECRET} ./deploy.sh`,
  `./deploy.sh "\${API_TOKEN:-${SECRET}}"`,
  `PASSWORD='it'\\''s ${SECRET}' ./deploy.sh`,
  `docker run -e "DB_PASSWORD=a ${SECRET}" app`,
  `sqlcmd "Server=db;Uid=me;Pwd=${SECRET};"`,
  `psql -c "ALTER USER me WITH PASSWORD '${SECRET}'"`,
  `openssl enc -pass pass:${SECRET}`,
  `redis-cli -h db -a ${SECRET} ping`,
  `gh secret set NAME -b ${SECRET}`,
  `gh secret set NAME --repo a/b --body="${SECRET}"`,
  `echo -n ${SECRET} | gh secret set NAME`,
  `fly secrets set DATABASE=${SECRET}`,
  `kubectl create secret generic db --from-literal=a=b1 --from-literal=c=${SECRET}`,
  `curl -d "{\\"password\\":\\"${SECRET}\\"}" localhost`,
  `curl -d "{\\"a\\":\\"{\\\\\\"token\\\\\\": \\\\\\"${SECRET}\\\\\\"}\\"}" localhost`,
  `curl -u 'me:a ${SECRET}' localhost`,
  `curl 'localhost/?key=${SECRET}'`,
  `psql postgres://me:p@${SECRET}@localhost/db`,
  `psql postgres://me@example.com:a/${SECRET}@localhost/db`,
  `T=${SECRET}; U=$T; API_TOKEN="$U" ./deploy.sh`,
  `deploy --token '${SECRET}`,
  `setenv API_TOKEN ${SECRET}`,
  `git config --global github.token ${SECRET}`,
  `gh secret set NAME <<< ${SECRET}`,
  `echo ${SECRET} | vercel env add API_KEY`,
  `aws ssm put-parameter --name a --value ${SECRET}`,
  `curl -b 'session=${SECRET}' localhost`,
  `vault login ${SECRET}`,
  `ngrok config add-authtoken ${SECRET}`,
  `twine upload -p ${SECRET} dist/a.whl`,
  `sqlcmd -S db -P ${SECRET}`,
  `zip -P ${SECRET} a.zip b`,
  `openssl enc -k ${SECRET}`,
  `keytool -list -storepass ${SECRET}`,
  `htpasswd -bc users sam ${SECRET}`,
  `htpasswd -B -nb sam '${SECRET} x' > users`,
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
  'git commit -m "auth: add a login page"',
  'echo "PASS: src/a.test.ts"',
  `rg 'password = ' src 'docs'`,
  'if [ "$token" == "a" ]; then ls; fi',
  'deploy --key-file certs/a.pem --max-tokens 100',
  'docker run -u 1000:1000 -p 80:80 app',
  'curl http://localhost:4873/@scope/name',
  'SKIP_AUTH=true TOKEN= make test',
  'git config user.name Sam',
  'vault login -method=oidc',
  'curl -b cookies.txt localhost',
  'unzip -p a.zip b',
  'htpasswd -c users sam',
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

test.each([
  ['API_TOKEN=x; ./deploy.sh "$API_TOKEN" xray', 'API_TOKEN=***; ./deploy.sh "$API_TOKEN" xray', ['***', 'xray']],
  ['PASS="a b"; ./deploy.sh $PASS c', 'PASS=***; ./deploy.sh $PASS c', ['***', '***', 'c']],
  [
    './deploy.sh --token abcd --tag v-abcd1',
    './deploy.sh --token *** --tag v-***1',
    ['--token', '***', '--tag', 'v-***1'],
  ],
])('%s is logged with only the secret hidden', (command, logged, args) => {
  const project = createProject({ config: {}, hosts: ['claude'] });
  agentOf(project).ask({ kind: 'run', command });
  const [record] = project.log();
  expect([record.command, record.actions.find(({ kind }) => kind === 'run').args]).toEqual([logged, args]);
});

test("names in source code that a command writes don't hide its paths", () => {
  const project = createProject({ config: {}, hosts: ['claude'] });
  const command = "cat > test/token.py <<'EOF'\ngo(token=token, password='test')\nEOF";
  agentOf(project).ask({ kind: 'run', command });
  expect(project.log()[0].actions).toContainEqual(expect.objectContaining({ path: 'test/token.py' }));
});
