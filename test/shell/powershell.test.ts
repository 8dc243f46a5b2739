import { expect, test } from 'vitest';
import { plainActions } from '../../shell/plain-command.js';
import { scratchFolder } from '../support/files.js';
import { asOnWindows, SHELL_FILES, summarize, table } from '../support/shell.js';

// test/windows holds the same analysis against real PowerShell.

const root = scratchFolder(SHELL_FILES);

/** Reads are marked with `<`. */
function effects(command) {
  const { writes, reads } = summarize(command, root);
  return [...writes, ...reads.map((read) => `<${read}`)].join(' ');
}

test.each(table`
  cd src\; echo x > n.ts                                               => src/n.ts
  rm src\lib -Recurse                                                  => -src/lib/**
  cat src\a.ts -Tail 5                                                 => <src/a.ts:-5-
  $p = 'src/n.ts'; echo x > $p                                         => src/n.ts
  $h = @{ Path = 'src/a.ts'; Value = 'x' }; Set-Content @h             => src/a.ts
  $all = 'src/a.ts', 'src/b.ts'; Remove-Item $all[1]                   => -src/b.ts
  Set-Location nowhere; Remove-Item src\a.ts                           => -src/a.ts
  Set-Location docs; [IO.File]::Delete('src/a.ts')                     => -src/a.ts
  try { Remove-Item src\a.ts } catch { }                               => -src/a.ts
  Get-ChildItem -File src | ForEach-Object { $_.Delete() }             => -src/a.ts -src/b.ts
  Get-ChildItem src -Recurse -Include a.ts,*.js | Clear-Content        => src/a.ts src/lib/c.js
  Get-Date | Tee-Object -Variable now | Out-Null
`)('a line shows itself to be PowerShell: %s', (command, expected) => expect(effects(command)).toBe(expected));

test.each(table`
  type README.md          => <README.md
  type .\src\a.ts         => <src/a.ts
  rm src/a.ts,src/b.ts    => -src/a.ts -src/b.ts
  sc src/n.ts x           => src/n.ts
  echo x > fresh\n.ts     => fresh/n.ts
  cp README.md src\ -fo   => src/README.md
`)('on Windows, so does %s', (command, expected) =>
  asOnWindows(() => {
    expect(plainActions(command, root)).toBeUndefined();
    expect(effects(command)).toBe(expected);
  }),
);

test.each(table`
  ls -last; for f in src/a.ts; do rm $f; done              => -src/a.ts
  find src -name a.ts -exec rm {} \;                       => -src/a.ts
  grep -c src\|lib README.md; for f in n; do : > $f; done  => n
  for f in n; do sed s:\ :_:g README.md > $f; done  => n
  for f in n; do type git > $f; done                       => n
  cat <<E > n.md⏎cd C:\; rm src/a.ts -Force⏎E              => n.md
`)('bash stays bash, on Windows too: %s', (command, expected) =>
  expect([effects(command), asOnWindows(() => effects(command))]).toEqual([expected, expected]),
);

test.each([
  "Get-ChildItem src | Select-Object Name, @{n='size'; e={ $_.Length }}",
  '$i = 1; Get-Content README.md | ForEach-Object { "{0}: {1}" -f $i++, $_ }',
  '$lines = Get-Content README.md; $lines[10..20]',
  'if (Test-Path src) { Get-ChildItem src -Name } else { Write-Output none }',
  'Select-String -Path src\\*.ts -Pattern x -Context 2,2 | Measure-Object -Line',
])('%s only looks', (command) =>
  expect(summarize(command, root, 'powershell')).toMatchObject({ writes: [], causes: [] }),
);

test("elsewhere, type is bash's", () => expect(effects('type README.md')).toBe(''));
