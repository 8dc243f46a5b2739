import { symlinkSync } from 'node:fs';
import { homeFolder } from '../../base/paths.js';
import { analyzeCommand } from '../../shell/analyze.lazy.js';
import { describe, expect, test } from 'vitest';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { commitAll, scratchFolder } from '../support/files.js';
import { SHELL_FILES, summarize, table } from '../support/shell.js';

const root = commitAll(
  scratchFolder({
    ...SHELL_FILES,
    'note.md': 'old text\n',
    'src/lib/c.js': 'useLegacy()\n',
    'fix.patch': '--- a/note.md\n+++ b/note.md\n@@ -1 +1 @@\n-old text\n+new text\n',
  }),
);

const writesOf = (shell) => (command, expected) =>
  expect(summarize(command, root, shell).writes.join(' ')).toBe(expected);

describe('shell syntax', () =>
  test.each(table`
  echo x >| src/a.ts                                   => src/a.ts
  echo x &> src/a.ts                                   => src/a.ts
  echo x >& src/a.ts                                   => src/a.ts
  > src/a.ts                                           => src/a.ts
  exec 3> src/a.ts; echo x >&3                         => src/a.ts
  echo x 1>>"src"/'a'.ts 2>err.log                     => err.log src/a.ts
  cat <<EOF > src/n.ts⏎x⏎EOF                           => src/n.ts
  cat <<EOF | tee -a src/a.ts >/dev/null⏎x⏎EOF         => src/a.ts
  cat <<EOF⏎$(touch src/n.ts)⏎EOF                      => src/n.ts
  echo "$(echo x > src/n.ts)"                          => src/n.ts
  echo \`rm src/a.ts\`                                 => -src/a.ts
  ls | tee >(cat > src/n.ts)                           => src/n.ts
  [[ -n $(rm src/a.ts) ]]                              => -src/a.ts
  for f in a b; do echo > src/$f.ts; done              => src/a.ts src/b.ts
  for f in src/*.ts; do mv "$f" "\${f%.ts}.js"; done   => -src/a.ts -src/b.ts src/a.js src/b.js
  for f in src/*.ts; do cp $f /out/$(basename $f); done  => /out/a.ts /out/b.ts
  files=(src/a.ts src/b.ts); rm "\${files[@]}"         => -src/a.ts -src/b.ts
  files="src/a.ts src/b.ts"; rm $files                 => -src/a.ts -src/b.ts
  export D=src; touch "\${D}/n.ts"                     => src/n.ts
  f=src/a.ts; f=x.log; echo > $f                       => x.log
  f=src/a.ts; (f=x.log); echo > $f                     => src/a.ts
  f=src/a.ts; cp $f \${f/a.ts/z.ts}                    => src/z.ts
  echo > \${OUT:-src/n.ts}                             => src/n.ts
  echo > "src/$NAME.ts"                                => src/*.ts
  touch src/{x,y}.ts src/n{1..2}                       => src/n1 src/n2 src/x.ts src/y.ts
  mv src/a.{ts,tsx}                                    => -src/a.ts src/a.tsx
  rm src/[a].t?                                        => -src/a.ts
  rm src/**/*.js                                       => -src/lib/c.js
  rm 'src/*.ts'                                        => -src/*.ts
  put() { echo "$2" > "$1"; }; put src/n.ts x          => src/n.ts
  cd src; cd lib; cd ..; touch n.ts                    => src/n.ts
  cd src && cd - && touch n.ts                         => n.ts
  pushd src; touch n.ts; popd; touch m.ts              => m.ts src/n.ts
  cd src | cat; touch n.ts                             => n.ts
  cd src || exit 1; touch n.ts                         => src/n.ts
  cd nowhere; touch n.ts                               => n.ts
  cd /nowhere && touch src/n.ts                        => /nowhere/src/n.ts
  mkdir -p /work-area/x; cd /work-area/x; touch src/n  => +/work-area/x /work-area/x/src/n
  if [ -d src ]; then cd src; fi; touch n.ts           => src/n.ts
  { cd src; echo x; } > n.ts                           => n.ts
  cd src; cd "$(git rev-parse --show-toplevel)"; rm note.md  => -note.md
  echo > "$PWD/src/n.ts"; echo > $(pwd)/m.ts           => m.ts src/n.ts
  case $1 in a) rm src/a.ts;; esac                     => -src/a.ts
  while read -r f; do rm "$f"; done <<< src/a.ts       => -src/a.ts
  find src -name '*.js' | while read f; do rm $f; done  => -src/lib/c.js
  sh -c 'rm "$1"' _ src/a.ts                           => -src/a.ts
  F=src/a.ts bash -c 'rm $F'                           => -src/a.ts
  env -C src touch n.ts                                => src/n.ts
  echo x | sudo tee src/n.ts                           => src/n.ts
  trap 'rm src/a.ts' EXIT                              => -src/a.ts
  ln -s "$PWD/src" /l; echo > /l/a.ts                  => /l src/a.ts
  echo 'rm src/a.ts' > x.sh; bash x.sh                 => -src/a.ts x.sh
  rm src/a.ts⏎if then                                  => -src/a.ts
  echo x > src\n.ts                                    => src/n.ts
`)('%s', writesOf('bash')));

describe('programs', () =>
  test.each(table`
  sed -i.bak s/a/b/ src/a.ts                           => src/a.ts src/a.ts.bak
  sed -i '' -e s/a/b/ -e s/c/d/ src/a.ts               => src/a.ts
  sed s/a/b/ -i src/a.ts                               => src/a.ts
  sed -n '/x/w out.txt' src/a.ts                       => out.txt
  sed -i '3a\⏎w hello' src/a.ts                        => src/a.ts
  perl -pi -e 's/a/b/' src/a.ts                        => src/a.ts
  perl -0777 -i -pe 's/a/b/' src/a.ts                  => src/a.ts
  perl -0pi -e 's/a/b/' src/*.ts                       => src/a.ts src/b.ts
  ruby -i -pe 'gsub(/a/, "b")' src/a.ts                => src/a.ts
  awk -i inplace '{print}' src/a.ts                    => src/a.ts
  awk '{print $1 > "src/n.ts"}' README.md              => src/n.ts
  yq -i '.a = 1' src/c.yml                             => src/c.yml
  jq . a.json | sponge a.json                          => a.json
  printf '1d\nw\n' | ed -s src/a.ts                    => src/a.ts
  cp src/a.ts docs                                     => docs/a.ts
  cp -r src /backup                                    => /backup/**
  cp -r docs/. src                                     => src/hub.md
  mkdir d && cp src/a.ts d                             => +d d/a.ts
  mv src/lib src/util                                  => -src/lib/** src/util/**
  install -m 644 note.md src/n.md                      => src/n.md
  rsync -a docs/ src/                                  => src/hub.md
  rm -rf src/                                          => -src/**
  rm -f -- -x src/a.ts                                 => --x -src/a.ts
  npx rimraf dist                                      => -dist/**
  truncate -s 0 src/a.ts                               => src/a.ts
  dd if=/dev/zero of=src/a.ts count=1                  => src/a.ts
  curl -fsSLo src/n.js "$URL"                          => src/n.js
  wget -qO src/n.js "$URL"                             => src/n.js
  tar xzf x.tgz -C src                                 => src/*
  tar -czf x.tgz src                                   => x.tgz
  git rm -r src/lib                                    => -src/lib/**
  git -C src rm a.ts                                   => -src/a.ts
  git restore src/a.ts                                 => src/a.ts
  git restore -SW --source HEAD~1 src                  => src/**
  git checkout -- .                                    => ./**
  git checkout HEAD~1 src/a.ts                         => src/a.ts
  git checkout --theirs src/a.ts                       => src/a.ts
  git checkout main -- '*.js'                          => dist/out.js src/lib/c.js
  git clean -fd src                                    => -src/*
  git diff --output=x.diff                             => x.diff
  git apply fix.patch                                  => note.md
  cat fix.patch | git apply -R -                       => note.md
  patch -p1 < fix.patch                                => note.md
  patch src/a.ts fix.patch                             => src/a.ts
  cd src && apply_patch <<'E'⏎*** Begin Patch⏎*** Delete File: a.ts⏎*** End Patch⏎E  => -src/a.ts
  svn rm src/a.ts                                      => -src/a.ts
  npx prettier --write .                               => ./**
  pnpm exec prettier -w "src/**/*.{ts,tsx}"            => src/a.ts src/b.ts
  pnpm eslint --fix --ext .ts src                      => src/**
  npx -y @biomejs/biome@2 check --write src/a.ts       => src/a.ts
  python -m black -l 100 src                           => src/**
  uv run ruff format src                               => src/**
  gofmt -w src/m.go                                    => src/m.go
  cargo fmt                                            => ./**
  find src -name '*.ts' -exec sed -i s/a/b/ {} +       => src/a.ts src/b.ts
  find src -type f ! -name '*.ts' -delete              => -src/lib/c.js
  find . -path ./src -prune -o -name '*.js' -exec rm {} \;  => -dist/out.js
  find src -name a.ts -execdir touch n.ts \;           => src/n.ts
  find src -name '*.js' -print0 | xargs -0 rm          => -src/lib/c.js
  grep -rl 'useLegacy(' . | xargs sed -i s/a/b/        => src/lib/c.js
  sed -i s/a/b/ $(rg -l useLegacy src)                 => src/lib/c.js
  git ls-files 'src/*.js' | xargs -I{} cp {} {}.bak    => src/lib/c.js.bak
  find src -type f | grep ts$ | grep -v b.ts | xargs rm  => -src/a.ts
  rename s/a/z/ src/a.ts                               => -src/a.ts
  ls src/*.ts | xargs rm                               => -src/a.ts -src/b.ts
  fd -e ts . src -x sed -i s/a/b/                      => src/a.ts src/b.ts
  fd 'b.*s$' scripts src -tf -X rm                     => -scripts/build.mjs -src/b.ts
  fd -e js -E dist -X rm                               => -src/lib/c.js
  fd '^b\.ts$' -x mv {} {.}.tsx                        => -src/b.ts src/b.tsx
  fd -g 'c.*' -x cp {} {//}/old-{/} \; -t f             => src/lib/old-c.js
  fd -d 1 -tf . src | xargs rm                         => -src/a.ts -src/b.ts
  fd mdc -x rm; fd -H mdc -x touch                     => .cursor/rules/core.mdc
  tmux new -d -c src 'rm a.ts' \; send-keys 'rm b.ts' Enter  => -src/a.ts
  npx preflight review docs/hub.md --out r.md          => r.md
  preflight report --html=r.html                       => r.html
  git stash push -m wip -- src/a.ts                    => src/a.ts
  node node_modules/prettier/bin/prettier.cjs -w src/a.ts  => src/a.ts
  uvx ruff@latest format src/a.ts                      => src/a.ts
  sed -n '/a/,/b/{/c/w src/o⏎}' src/a.ts               => src/o
`)('%s', writesOf('bash')));

describe('inline code', () =>
  test.each(table`
  python3 -c "open('src/a.ts', 'w').write(open('docs/hub.md').read())"                 => src/a.ts
  python3 - <<'E'⏎p='src/a.ts'⏎s=open(p).read()⏎open(p,'w').write(s)⏎p='README.md'⏎print(open(p).read())⏎E  => src/a.ts
  python3 <<E⏎with open("src/a.ts", mode="a", encoding="utf8") as f:⏎  f.write("docs/hub.md")⏎E  => src/a.ts
  python - <<'E'⏎from pathlib import Path⏎root = Path("src")⏎(root / "a.ts").write_text("x")⏎E   => src/a.ts
  python - <<'E'⏎import pathlib⏎p = pathlib.Path('src/a.ts'); p.write_text(p.read_text().replace('a', 'b'))⏎E  => src/a.ts
  python - <<'E'⏎for n in ["a", "b"]:⏎  open(f"src/{n}.ts", "w")⏎E                     => src/a.ts src/b.ts
  python - <<'E'⏎def edit(old, path):⏎  open(path, 'w')⏎edit('README.md', 'src/a.ts')⏎edit("x", 'src/b.ts')⏎E  => src/a.ts src/b.ts
  python - <<'E'⏎files = {'src/a.ts': 'x', 'src/b.ts': 'y'}⏎for p, t in files.items():⏎  Path(p).write_text(t)⏎E  => src/a.ts src/b.ts
  python - <<'E'⏎for p, t in [('src/a.ts', 'README.md')]:⏎  Path(p).open('w')⏎E         => src/a.ts
  python - <<'E'⏎for p in Path('src').rglob('*.js'):⏎  p.unlink()⏎E                    => -src/lib/c.js
  python -c "import os; os.remove(os.path.join('src', 'a.ts'))"                        => -src/a.ts
  python -c "import shutil; shutil.copy('src/a.ts', '/out.ts')"                        => /out.ts
  python -c "import sys; open(sys.argv[1], 'w')" src/a.ts                              => src/a.ts
  python -c "import os; os.system('rm src/a.ts')"                                      => -src/a.ts
  cat > t.py <<'E'⏎open('src/a.ts', 'w')⏎E⏎python t.py                                 => src/a.ts t.py
  node -e "require('fs').writeFileSync('src/a.ts', 'x')"                               => src/a.ts
  node -e "const fs=require('fs'),f='src/a.ts';fs.writeFileSync(f,fs.readFileSync(f,'utf8').replace(/'/g,''))"  => src/a.ts
  node - <<'E'⏎const d = 'src';⏎await fs.promises.appendFile(\`\${d}/a.ts\`, 'x');⏎E   => src/a.ts
  node -e "['a','b'].forEach((n) => fs.rmSync(path.join(process.cwd(), 'src', n + '.ts')))"  => -src/a.ts -src/b.ts
  node -e "fs.renameSync('src/a.ts', 'src/z.ts')"                                      => -src/a.ts src/z.ts
  python -c "[open(f, 'w') for f in glob.glob('src/*.ts')]"                            => src/a.ts src/b.ts
  python - <<'E'⏎for d, _, names in os.walk('src'):⏎  open(pick(d, names), 'w')⏎E      => src/*
  python - <<'E'⏎p = 'src/a.ts' if x else 'src/b.ts'⏎open(p, 'w').write(open('README.md').read())⏎E  => src/a.ts src/b.ts
  python - <<'E'⏎p: Path = Path('src/%s.ts' % name)⏎p.write_text(s)⏎E                  => src/*.ts
  node -e "const { writeFileSync: w } = require('fs'); w('src/a.ts', 'x')"             => src/a.ts
  bun -e "await Bun.write('src/a.ts', 'x')"                                            => src/a.ts
  ruby -e 'File.write("src/a.ts", "x")'                                                => src/a.ts
  perl -e 'open my $f, ">", "src/a.ts" or die; print $f 1'                             => src/a.ts
  php -r 'file_put_contents("src/a.ts", "x");'                                         => src/a.ts
`)('%s', writesOf('bash')));

describe.each(['powershell', 'bash'])('PowerShell that arrives as %s', (shell) =>
  test.each(table`
  Set-Content -Path src\a.ts -Value 'x'                                  => src/a.ts
  set-content .\src\a.ts "x" -Encoding utf8                              => src/a.ts
  'x' | Out-File -FilePath "src\n.ts" -Append                            => src/n.ts
  Add-Content -Value README.md src/a.ts                                  => src/a.ts
  (Get-Content src\a.ts) -replace 'a','b' | Set-Content src\a.ts         => src/a.ts
  @'⏎it's "text" > x⏎'@ | Set-Content src/n.ts                           => src/n.ts
  Remove-Item -Recurse -Force src\lib -ErrorAction SilentlyContinue      => -src/lib/**
  Remove-Item src\a.ts, src\b.ts                                         => -src/a.ts -src/b.ts
  Remove-Item src\*.ts                                                   => -src/a.ts -src/b.ts
  del src\a.ts                                                           => -src/a.ts
  Copy-Item docs\hub.md -Destination src                                 => src/hub.md
  Move-Item src\a.ts src\z.ts -Force                                     => -src/a.ts src/z.ts
  Rename-Item src\a.ts -NewName z.ts                                     => -src/a.ts src/z.ts
  New-Item -ItemType Directory -Force -Path src\ui | Out-Null            => +src/ui
  New-Item -Path src -Name n.ts -ItemType File                           => src/n.ts
  Set-Location src; Clear-Content a.ts                                   => src/a.ts
  $p = "src\a.ts"; Set-Content $p 'x'                                    => src/a.ts
  if (Test-Path src\a.ts) { Remove-Item src\a.ts }                       => -src/a.ts
  foreach ($n in 'a','b') { Remove-Item "src\$n.ts" }                    => -src/a.ts -src/b.ts
  Get-ChildItem src -Recurse -Filter *.js | Remove-Item                  => -src/lib/c.js
  Get-ChildItem src\*.ts | ForEach-Object { Set-Content $_.FullName x }  => src/a.ts src/b.ts
  Write-Output x > src\n.ts 2>$null                                      => src/n.ts
  [System.IO.File]::WriteAllText("src\a.ts", "x")                        => src/a.ts
  powershell.exe -NoProfile -ExecutionPolicy Bypass -Command "Remove-Item 'src\a.ts'"  => -src/a.ts
  cmd /c "del /q src\a.ts"                                               => -src/a.ts
  Remove-Item src\a.ts -WhatIf
  Remove-Item Env:DEBUG
  Write-Host "Remove-Item src\a.ts > x"
  Get-Content src\a.ts | Select-String 'x' 2>&1
  Remove-Item -Recurse -Force src\lib -ea 0            => -src/lib/**
  Copy-Item src\a.ts docs -ea SilentlyContinue         => docs/a.ts
  Remove-Item src\a.ts -WhatIf:$false                  => -src/a.ts
  Get-ChildItem src -Directory | Remove-Item -Recurse  => -src/lib/**
  [IO.File]::WriteAllText((Resolve-Path src/a.ts).Path, $t)  => src/a.ts
  [IO.File]::WriteAllText('src/a.ts', $t.Replace('a', 'b'))  => src/a.ts
`)('%s', writesOf(shell)),
);

describe('commands that write nothing', () =>
  test.each(table`
  echo retrying >&2
  npm test 2>/dev/null 1>&2 3>&-
  echo x > /dev/stderr; echo y > NUL
  [[ a > b ]] && (( 3 > 2 ))
  grep -rn "=>" src; echo '>' src/a.ts \> src/b.ts
  cat <<'E'⏎$(rm src/a.ts) > src/b.ts⏎Remove-Item src/a.ts⏎E
  unused() { rm src/a.ts; }
  rm src/a.ts; echo "unclosed
  sed -n '/-i/p' src/a.ts
  sed -e 's/w x/-i/' src/a.ts
  perl -Mstrict -ne 'print if /i/' src/a.ts
  awk '$1 > 5 { print "a > b" }' src/a.ts
  awk '{ if ($1 > 2) print ($2 > 3) }' src/a.ts
  diff <(sort src/a.ts) <(sort src/b.ts)
  mkdir -p src
  rm src
  cp --help
  git restore --staged src/a.ts
  git rm --cached src/a.ts
  git checkout docs
  git checkout -b src/a.ts main
  git mv -n src/a.ts src/z.ts
  git apply --check fix.patch
  git clean -n src
  git add src && git stash list && git diff -- src/a.ts
  patch --dry-run -p1 < fix.patch
  npx prettier --check src
  npx eslint --fix-dry-run src
  ruff check src; ruff format --check src; black --diff src; cargo fmt -- --check
  pnpm rm src; pnpm install src/a.ts
  find . -name '*.pyc' -delete
  find src -name '*.ts' -exec grep -l x {} +
  grep -rl nowhere-found src | xargs sed -i s/a/b/
  tar tzf x.tgz; unzip -l x.zip; curl -s "$URL" -o /dev/null; wget -qO- "$URL"
  out=$(mktemp); echo x > "$out"
  cd "$(mktemp -d)" && echo x > src/a.ts
  command -v rm src/a.ts
  bash -n scripts/release.sh
  python -c "print(open('src/a.ts').read(), open('src/b.ts', 'rb'), open('x', encoding='w'))"
  python -c "print(\"open('src/a.ts', 'w')\") # open('src/b.ts', 'w')"
  python -c "names = ['src/a.ts']; names.remove('src/a.ts'); sys.stdout.write('src/a.ts'.replace('a', 'b'))"
  node -e "console.log(fs.readFileSync('src/a.ts')) // fs.rmSync('src/a.ts')"
  node -e "process.stdout.write('src/a.ts'); /x/.exec('rm src/a.ts')"
  python -c "shutil.copy('src/a.ts', somewhere); print('README.md')"
  python -c "df.rename('src/b.ts')"
  find src -empty -delete
  cat <<E⏎Remove-Item src⏎E⏎del
  constructor toString __proto__
  rm --help src/a.ts
  cargo fmt --help
  git stash push -m src
`)('%s', writesOf('bash')));

describe('the resulting text', () =>
  test.each(table`
  cat > f <<'E'⏎a $x \$⏎E                              => "a $x \\$\n"
  x=1; cat > f <<-E⏎	a $x \$⏎	E                       => "a 1 $\n"
  echo -n a b > f                                      => "a b"
  echo -e 'a\tb' | tee f                               => "a\tb\n"
  printf -- '%s: %s\n' a 1 b 2 > f                     => "a: 1\nb: 2\n"
  { echo a; echo b; } > f                              => "a\nb\n"
  echo a > f; echo b >> f                              => "a\nb\n"
  echo a > f && echo b > f                             => "b\n"
  echo a >> note.md; echo b >> note.md                 => "old text\na\nb\n"
  rm note.md; echo a >> note.md                        => "a\n"
  cp note.md f; echo a >> f                            => "old text\na\n"
  cat note.md > f                                      => "old text\n"
  echo a >> t; mv t note.md                            => "a\n"
  echo a > t; mv t f                                   => "a\n"
  echo a > f; prettier --write f                       => "a\n"
  touch note.md                                        => "old text\n"
  sed -i 's/old/new/g' note.md                         => "new text\n"
  git apply fix.patch                                  => "new text\n"
  node -e "fs.writeFileSync('f', 'a\n')"               => "a\n"
  Set-Content f "a\`nb"                                => "a\nb\n"
  echo "$USER" > f
  date > f
  cat -n note.md > f
  echo a > f; sed -i 1d f
  echo a > f; if grep -q x y; then echo b > f; fi
  date > t; cp t f
  echo a > note.md; git apply fix.patch
`)('%s', (command, expected) => {
    const writes = summarize(command, root).actions.filter(
      ({ kind, path }) => kind === 'write' && /\/(f|note\.md)$/.test(path),
    );
    expect(writes.map(resultingText)).toEqual([expected ? JSON.parse(expected) : undefined]);
  }));

test('a formatter is marked, and a move names its source', () => {
  expect(
    summarize('prettier -w src/a.ts; mv note.md n.md', root).actions.filter(({ kind }) => kind === 'write'),
  ).toEqual([
    { kind: 'write', path: `${root}/src/a.ts`, change: 'write', formatter: true },
    { kind: 'write', path: `${root}/n.md`, change: 'write', source: `${root}/note.md` },
    { kind: 'write', path: `${root}/note.md`, change: 'delete' },
  ]);
});

test('removing a link does not hide a write through it', () => {
  const linked = scratchFolder({ target: '' });
  symlinkSync('target', `${linked}/link`);
  expect(summarize('echo x > link; rm link', linked).writes).toEqual(['-link', 'link']);
});

test('~ is the home folder, unless quoted', () => {
  expect(summarize('touch ~/x "~/y"', root).writes).toEqual([`${process.env.HOME}/x`, '~/y']);
});

test('in a tree too large to walk, a filter still narrows the write', () => {
  const large = scratchFolder(Object.fromEntries(Array.from({ length: 3100 }, (_, i) => [`src/f${i}`, ''])));
  expect(summarize('find src -name "*.ts" -delete', large)).toMatchObject({
    writes: ['-src/*/*.ts'],
    causes: ['target'],
  });
  expect(summarize('find src -type f -exec sed -i 1d {} +', large).writes).toEqual(['src/**']);
});

test.each([
  'rm ~/notes-that-are-absent/*.md',
  'echo x > ~/notes-that-are-absent/$NAME',
  'touch ~/"notes-that-are-absent"/a',
  'touch ~/notes-that-are-absent/{a,b}',
])('~ is the home folder in a word with other expansions: %s', (command) => {
  const [write] = analyzeCommand({ command, cwd: '/project', shell: 'bash' }).filter(({ kind }) => kind === 'write');
  expect(write.path).toContain(`${homeFolder()}/notes-that-are-absent/`);
});
