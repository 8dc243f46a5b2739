import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellActions } from '../../shell/shell-actions.js';
import { scratchFolder } from '../support/files.js';
import { SHELL_FILES, summarize, table } from '../support/shell.js';

const root = scratchFolder({ ...SHELL_FILES, 'rules.yml': '', 'fix.js': '' });

describe('a wrapper hides nothing', () =>
  test.each(table`
  rtk -u git commit -m x                               => git commit
  script -q /dev/null git commit -m x                  => git commit
  script -qc 'git commit -m x' /dev/null               => git commit
  script /dev/null -c 'git commit -m x'                => git commit
  hyperfine -w 1 'ls' 'npm install'                    => npm install
  hyperfine --prepare 'git stash' ls                   => git stash
  tmux new-session -d -s job 'git commit -m x'         => git commit
  tmux -L x neww -n a git commit                       => git commit
  tmux send-keys -t job C-c git Space commit Enter     => git commit
  screen -dmS job bash -c 'npm install'                => npm install
  rtk err npm install x                                => npm install
  rtk summary "git commit -m x"                        => git commit
  rtk run -c 'git commit'                              => git commit
  rtk test pytest -x                                   => pytest
  rtk docker compose down                              => docker compose down
  infisical run --env=dev -- git push                  => git push
  infisical run --command "npm ci && git push"         => git push
  doppler run -p web -c dev -- terraform apply         => terraform apply
  doppler run --command='prisma migrate reset'         => prisma migrate reset
  op run --account git -- prisma migrate reset         => prisma migrate reset
  op run --env-file=.env -- A=1 sudo git push          => git push
  op run -- ./scripts/release.sh                       => release.sh
  npx @dotenvx/dotenvx run -f .env -- npm install      => npm install
  pnpm dotenv -e .env -- git push                      => git push
  chamber exec web -- git push                         => git push
  aws-vault exec dev git push                          => git push
  sops exec-env secrets.yml 'git push'                 => git push
  bws run -- 'git push'                                => git push
  gopass env db/dev -- psql -c x                       => psql
  railway run npm install                              => npm install
  envchain aws git push                                => git push
  summon -p vault git push                             => git push
  proxychains4 -q git push                             => git push
  sfw npm install x                                    => npm install
  watchexec -e ts -- git commit -am x                  => git commit
  systemd-run --user git push                          => git push
  lerna exec -- git commit                             => git commit
  yarn workspaces foreach -A exec git commit           => git commit
  yarn exec "ls && git commit"                         => git commit
`)('%s', (command, rule) => expect(summarize(command, root).runs(rule)).toBe(true)));

describe('a name among the arguments runs nothing and writes nothing', () =>
  test.each(table`
  tldr git commit
  docker exec web git commit
  kubectl exec web -- git commit
  ssh build -- git commit
  brew install git commit
  scoop2 install git commit
  dotnet run -- rm src/a.ts
  gsutil rm src/a.ts
  vitest run -- src/a.ts
  ava -- src/a.ts
  llm "git commit explained"
  op item get git
  rtk git status; rtk gain; rtk
`)('%s', (command) => {
    const { runs, writes, causes } = summarize(command, root);
    expect([runs('git commit'), writes, causes.filter((cause) => cause !== 'program')]).toEqual([false, [], []]);
  }));

describe('a codemod writes', () =>
  test.each(table`
  ast-grep run -p a -r b -U src                        => src/**
  npx @ast-grep/cli scan --rule rules.yml -U           => ./**
  ast-grep -p a -r b src
  comby a b .ts -d src -i                              => src/**
  comby 'a' 'b' src/a.ts -matcher .ts -in-place        => src/a.ts
  comby a b src/a.ts -diff
  fastmod -e ts a b                                    => ./**
  npx jscodeshift -t fix.js src/a.ts src/lib           => src/a.ts src/lib/**
  npx jscodeshift -t fix.js -d src
  npx @next/codemod@latest new-link src                => src/**
  npx types-react-codemod preset-19 src --dry
  semgrep --config rules.yml --autofix src             => src/**
  semgrep --config rules.yml src
  grit apply 'a => b' src/a.ts                         => src/a.ts
  srgn --glob 'src/*.ts' a b                           => src/a.ts src/b.ts
  ruplacer a b src --go                                => src/**
  npx replace-in-file a b 'src/*.ts'                   => src/a.ts src/b.ts
  newtool --config rules.yml --in-place src/a.ts       => src/a.ts
  newtool check --fix src                              => src/**
  newtool check --fix --dry-run src
  newtool check src
  rtk lint --fix src/a.ts                              => src/a.ts
  op run -- sed -i s/a/b/ src/a.ts                     => src/a.ts
`)('%s', (command, writes) => expect(summarize(command, root).writes.join(' ')).toBe(writes)));

describe('a command runs in the packages that a filter picks', () => {
  const manifest = (name, dependencies) => JSON.stringify({ name, dependencies });
  const workspace = scratchFolder({
    'package.json': JSON.stringify({ name: 'root', workspaces: ['apps/*', 'libs/*'] }),
    'apps/web/package.json': manifest('@acme/web', { '@acme/ui': '*' }),
    'libs/ui/package.json': manifest('@acme/ui', { core: '*' }),
    'libs/core/package.json': manifest('core'),
  });

  test.each(table`
  pnpm --filter @acme/web exec touch f                 => apps/web
  pnpm -F web -F core exec touch f                     => apps/web libs/core
  pnpm --filter='@acme/*' --filter '!@acme/ui' exec touch f  => apps/web
  pnpm --filter ./libs/ui exec touch f                 => libs/ui
  pnpm --filter './libs/*' exec touch f                => libs/core libs/ui
  pnpm --filter '{apps}' exec touch f                  => apps/web
  pnpm --filter ui... exec touch f                     => libs/core libs/ui
  pnpm --filter ...^core exec touch f                  => apps/web libs/ui
  pnpm --filter '[main]' exec touch f                  => apps/web libs/core libs/ui
  pnpm exec --filter web touch f                       => apps/web
  pnpm -r exec touch f                                 => apps/web libs/core libs/ui
  cd libs/ui && pnpm --filter web prettier --write f   => apps/web
  npm exec --workspace=libs/ui -- touch f              => libs/ui
  npm -w core exec -- touch f                          => libs/core
  npx -w core touch f                                  => libs/core
  yarn workspace @acme/ui exec touch f                 => libs/ui
  yarn workspaces foreach -A --include core exec touch f  => libs/core
  lerna exec --scope '@acme/*' --ignore @acme/web -- touch f  => libs/ui
  pnpm --filter missing exec touch f
`)('%s', async (command, folders) => {
    const actions = await shellActions({ command, cwd: workspace, shell: 'bash' });
    const written = actions.flatMap(({ kind, path }) => (kind === 'write' ? relative(workspace, `${path}/..`) : []));
    expect(written.sort().join(' ')).toBe(folders);
    expect(actions.some(({ cause }) => cause === 'target')).toBe(folders === '');
  });
});
