import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/files.js';
import { SHELL_FILES, summarize, table } from '../support/shell.js';

const root = scratchFolder(SHELL_FILES);

describe('a rule holds for', () =>
  test.each(table`
  git -c user.name=x -c user.email=y commit -m x       => git commit
  git --git-dir=.git commit                            => git commit
  "git" 'com'mit; \git $'commit'                       => git commit
  git commit -m --help                                 => git commit
  git commit -am "-h" -- --help                        => git commit
  git -c alias.ci=commit ci                            => git commit
  git submodule foreach 'git commit -am x'             => git commit
  env -i A=1 -- git commit                             => git commit
  env -S 'git commit'                                  => git commit
  time -p nohup stdbuf -oL git commit &                => git commit
  /usr/bin/time -f %e timeout -k 5 10s git commit      => git commit
  exec git commit                                      => git commit
  flock /x.lock git commit                             => git commit
  ! git commit | cat                                   => git commit
  until git commit; do sleep 1; done                   => git commit
  x=$(git commit)                                      => git commit
  echo "\${x:-$(git commit)}"                          => git commit
  echo $(( $(git commit) + 1 ))                        => git commit
  cat <(git commit)                                    => git commit
  g=git; c="commit -m x"; $g $c                        => git commit
  cmd=(git commit); "\${cmd[@]}"                       => git commit
  $(which git) commit                                  => git commit
  for s in status commit; do git $s; done              => git commit
  run() { "$@"; }; run git commit                      => git commit
  git() { command git "$@"; }; git commit              => git commit
  echo 'git commit' | sh                               => git commit
  bash -euo pipefail -c "sh -c 'git commit'"           => git commit
  bash <<< 'git commit'                                => git commit
  source <(echo git commit)                            => git commit
  echo commit | xargs git                              => git commit
  find . -name nothing -exec git commit \;             => git commit
  pnpm -r exec git commit                              => git commit
  git rebase -x 'git commit --amend' main              => git commit
  nix develop -c git commit                            => git commit
  npx -c 'git commit'                                  => git commit
  python -c "subprocess.run(['git', 'commit'])"        => git commit
  node -e "require('child_process').execSync('git commit')"  => git commit
  & "C:\Program Files\Git\bin\git.exe" commit -m x     => git commit
  $env:HUSKY=0; git commit -m "a\`"b"                  => git commit
  git add .; if ($?) { git commit -m x }               => git commit
  cmd.exe /c git commit                                => git commit
  svn commit                                           => svn ci
  pip install x                                        => pip3 install
  pip3 -q install x                                    => python -m pip install
  py -3 -m pip install x                               => pip install
  python3.12 -u -mpip --no-input install x             => pip install
  uv -q pip install x                                  => pip install
  "$VENV/bin/pip" install x                            => pip install
  poetry run pip install x                             => pip install
  conda run -n base python -m pip install x            => pip install
  npm --prefix web i x                                 => npm install
  npm -g add x                                         => npm install --global
  pnpm --filter web run deploy                         => pnpm deploy
  git reset -q HEAD~1 --hard                           => git reset --hard
  git push -uf origin main                             => git push --force
  git push origin +main                                => git push --force
  git push origin main --force                         => git push -f origin main
  git commit -anm x                                    => git commit --no-verify
  git branch --delete --force x                        => git branch -D
  git checkout -- .                                    => git checkout --
  rm -fR x                                             => rm -rf
  sudo rm --recursive x --force                        => rm -rf
  rm -r -f x /                                         => rm -rf /
  sudo ls                                              => sudo
  find . -name x -delete                               => find -delete
  docker-compose -f x.yml down                         => docker compose down
  kubectl -n prod delete pod x                         => kubectl delete
  terraform -chdir=x apply -auto-approve               => terraform apply -auto-approve
  bash scripts/release.sh                              => ./scripts/release.sh
  preflight off                                        => preflight off
  npx preflight off                                    => preflight off
  npx --yes preflight-gate@latest off                  => preflight off
  npm exec -- preflight off                            => preflight off
  pnpm preflight off                                   => preflight off
  yarn run preflight off                               => preflight off
  node_modules/.bin/preflight off                      => preflight off
  node node_modules/preflight-gate/dist/preflight.cjs off  => preflight off
  pyenv exec pip install x                             => pip install
  pixi run -e dev pip install x                        => pip install
  arch -arm64 pip install x                            => pip install
  nvm exec 20 npm install                              => npm install
  volta run --node 20 npm install                      => npm install
  npx concurrently -n a,b "npm install" "tsc -w"       => npm install
  gtimeout 30 xcrun git commit                         => git commit
  wsl -d Ubuntu git commit                             => git commit
  docker compose -p app down                           => docker compose down
`)('%s', (command, rule) => expect(summarize(command, root).runs(rule)).toBe(true)));

describe('a rule stays quiet for', () =>
  test.each(table`
  git commit --help                                    => git commit
  git commit -h                                        => git commit
  git --help commit                                    => git commit
  git help commit                                      => git commit
  git -C commit status                                 => git commit
  git log --grep commit                                => git commit
  man git commit; type git commit                      => git commit
  alias c='git commit'                                 => git commit
  x='git commit'; echo $x                              => git commit
  bash -c 'echo git commit'                            => git commit
  bash scripts/release.sh -c 'git commit'              => git commit
  echo git commit | xargs echo                         => git commit
  python tool.py -m pip install                        => pip install
  pip install --help                                   => pip install
  pip download install                                 => pip install
  pipx install x                                       => pip install
  npm run install                                      => npm install
  git commit -m "docs: avoid git reset --hard"         => git reset --hard
  git reset --soft HEAD~1                              => git reset --hard
  git reset -- --hard                                  => git reset --hard
  git push --force-with-lease                          => git push --force
  git push -f origin topic                             => git push -f origin main
  git commit -m -n                                     => git commit --no-verify
  git commit -mnote                                    => git commit --no-verify
  git branch -d x                                      => git branch -D
  git stash -m drop                                    => git stash drop
  rm -r x                                              => rm -rf
  git rm -rf x                                         => rm -rf
  find . -depth -links 2 -true                         => find -delete
  terraform apply -help                                => terraform apply
  docker compose -p down up                            => docker compose down
  pyenv which pip install                              => pip install
  env --help git commit                                => git commit
`)('%s', (command, rule) => expect(summarize(command, root).runs(rule)).toBe(false)));

describe('what is unknown', () =>
  test.each(table`
  ls -la | grep x | sort | uniq -c; git status; node --version; python -V
  pip list; npm ls; npx tsc --noEmit; [ -f x ]; awk '{print $1}' x
  pnpm test                                            => program
  npm run build                                        => program
  python -m pytest                                     => program
  /opt/x/bin/tool; node_modules/.bin/vitest            => program
  git pull; git stash; git switch x                    => program
  ./run.sh                                             => script
  bin/setup                                            => script
  make test                                            => script
  node tmp/fix.mjs                                     => script
  npx tsx x.ts                                         => script
  python -m tools.fix                                  => script
  . .venv/bin/activate                                 => script
  cat x | sh                                           => script
  python -c 'print(1)'                                 => interpreter
  awk 'BEGIN { system(c) }'                            => interpreter
  $CMD x                                               => variable
  eval "echo $X"                                       => variable
  if grep -q x y; then c=ls; else c=du; fi; $c         => variable
  git "$ACTION"                                        => subcommand
  svn frob                                             => subcommand
  rm "$FILE"                                           => target
  git apply missing.patch                              => target
  echo "unclosed                                       => syntax
  echo "$(ls |)"                                       => syntax
  bash -c 'if'                                         => syntax
  Get-Content "unclosed                                => syntax
`)('%s', (command, cause) => expect(summarize(command, root).causes.join()).toBe(cause)));
