import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.js';
import { SHELL_FILES, summarize, table } from '../support/shell.js';

const root = scratchFolder(SHELL_FILES);

test.each(table`
  cat -n src/a.ts                                      => src/a.ts
  cat < src/a.ts                                       => src/a.ts
  cat src/*.ts 2>/dev/null                             => src/a.ts src/b.ts
  cat src/a.ts 2>&1 | cat | tee /out                   => src/a.ts
  cat src/a.ts >&2                                     => src/a.ts
  cat src/a.ts || true                                 => src/a.ts
  for f in src/*.ts; do echo "== $f"; cat "$f"; done   => src/a.ts src/b.ts
  cd src && cat a.ts && echo -- && cat b.ts; ls        => src/a.ts src/b.ts
  git status && cat src/a.ts                           => src/a.ts
  bash -lc 'git status && cat src/a.ts'                => src/a.ts
  [ -f src/a.ts ] && cat src/a.ts || echo none         => src/a.ts
  if [ -f src/a.ts ]; then cat src/a.ts; fi            => src/a.ts
  cd src || exit 1; cat a.ts                           => src/a.ts
  echo src/a.ts | xargs cat                            => src/a.ts
  grep -n "" src/a.ts                                  => src/a.ts
  awk '{print NR": "$0}' src/a.ts                      => src/a.ts
  tail -n +1 src/a.ts src/b.ts                         => src/a.ts src/b.ts
  head src/a.ts                                        => src/a.ts:1-10
  head -50 src/a.ts src/b.ts                           => src/a.ts:1-50 src/b.ts:1-50
  head --lines=500 src/a.ts                            => src/a.ts:1-500
  head -n -5 src/a.ts                                  => src/a.ts:1-395
  tail -n 30 src/a.ts                                  => src/a.ts:-30-
  tail -n +201 src/a.ts                                => src/a.ts:201-
  tail -n +101 src/a.ts | head -n 50                   => src/a.ts:101-150
  head -100 src/a.ts | tail -20                        => src/a.ts:81-100
  head -900 src/a.ts | tail -20                        => src/a.ts:381-400
  tail -100 src/a.ts | head -20                        => src/a.ts:301-320
  sed -n '1,200p' src/a.ts                             => src/a.ts:1-200
  sed -n -e 5p -e '10,+2p;390,$p' src/a.ts             => src/a.ts:5-5 src/a.ts:10-12 src/a.ts:390-
  sed -n '10,20p;20q' src/a.ts                         => src/a.ts:10-20
  sed 120q src/a.ts                                    => src/a.ts:1-120
  nl -ba src/a.ts | sed -n '201,400p'                  => src/a.ts:201-400
  awk 'NR>=10 && NR<20' src/a.ts                       => src/a.ts:10-19
  bat -r 5:9 src/a.ts                                  => src/a.ts:5-9
  cat src/a.ts src/b.ts | head -500                    => src/a.ts:1-500 src/b.ts:1-1?
  head -c 100 src/a.ts                                 => src/a.ts:1-1?
  sed '/x/d' src/a.ts                                  => src/a.ts:1-1?
  head -n "$N" src/a.ts                                => src/a.ts:1-1?
  false && cat src/a.ts; true                          => src/a.ts?
  true || cat src/a.ts                                 => src/a.ts?
  npm test && cat src/a.ts; echo done                  => src/a.ts?
  npm test && cat src/a.ts || true                     => src/a.ts?
  if npm test; then cat src/a.ts; fi                   => src/a.ts?
  exit 0; cat src/a.ts                                 => src/a.ts?
  cat src/a.ts &                                       => src/a.ts?
  Get-Content -Raw src\a.ts                            => src/a.ts
  Get-Content src\a.ts -TotalCount 20                  => src/a.ts:1-20
  Get-Content src\a.ts | Select-Object -Skip 10 -First 5  => src/a.ts:11-15
  pwsh -c "gc src/a.ts -Tail 5"                        => src/a.ts:-5-
  cat src/a.ts > /dev/null
  cat src/a.ts &>/dev/null
  cat src/a.ts >&-
  cat src/a.ts 2>/dev/null >&2
  exec >/dev/null; cat src/a.ts
  (cat src/a.ts) | wc -l
  bash -c 'cat src/a.ts' > /out
  cat src/a.ts | true
  cat src/a.ts | head -0
  cat src/a.ts | sed -n '/x/p'
  sed -n '' src/a.ts
  sed -i s/a/b/ src/a.ts
  grep -c "" src/a.ts
  diff <(cat src/a.ts) src/b.ts
  Get-Content src\a.ts | Out-Null
  $text = Get-Content src\a.ts
  cat --help src/a.ts
  awk '{print length($0)}' src/a.ts
  awk '{print substr($0,1,5)}' src/a.ts
  cat src/a.ts | sed 's/.*//'                          => src/a.ts?
  cat src/a.ts | sed 's/^/  /; s/\r$//'                => src/a.ts
  sed -n '10,20{p}' src/a.ts                           => src/a.ts:10-20
  sed '5,9!d' src/a.ts                                 => src/a.ts:5-9
  if [[ -f src/a.ts ]]; then cat src/a.ts; fi          => src/a.ts
  if [[ -f missing ]]; then cat src/a.ts; fi           => src/a.ts?
  [ -r src/a.ts ] && cat src/a.ts; echo done           => src/a.ts
  ls -la src && cat src/a.ts; git status               => src/a.ts
  ls missing && cat src/a.ts; git status               => src/a.ts?
  (Get-Content src\a.ts)[9..19]                        => src/a.ts:10-20
`)('%s', (command, expected) => expect(summarize(command, root).reads.join(' ')).toBe(expected));
