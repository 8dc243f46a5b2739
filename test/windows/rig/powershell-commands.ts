import fc from 'fast-check';

// Generates lines that are safe to run: every path is relative, and none climbs above the folder that it starts in.
// A path in double quotes has forward slashes. Its backslashes would be turned by portablePath, which only Wine can show.

const oneOf = (...items) => fc.constantFrom(...items);
const rows = ({ raw: [text] }) =>
  oneOf(
    ...text
      .trim()
      .split('\n')
      .map((row) => row.trim().replaceAll('⏎', '\n').replaceAll('´', '`')),
  );

const PARTS = {
  FILE: rows`
    a.txt
    new.txt
    src\a.txt
    .\src\b.txt
    src/new.txt
    "src/c.md"
    'my file.txt'
    my´ file.txt
    src\deep\d.md
    "$PWD/b.txt"
    (Join-Path src a.txt)
    (Join-Path src deep d.md)
    "src/$('a').txt"`,
  MANY: rows`
    a.txt
    src\a.txt, src\b.txt
    a.txt,b.txt
    src\*.txt
    *.txt
    src\[ab].txt
    src\?.md
    @('a.txt', 'src\c.md')`,
  FOLDER: oneOf('src', 'src\\', '.\\docs', 'src\\deep', '"src\\"', "'docs'", 'fresh'),
  PLAIN: oneOf("'a.txt'", '"src/b.txt"', "'src/new.txt'"),
  TEXT: oneOf('x', "'it''s'", '"a b"', '"a`nb"', "'a','b'", "'$x > y'", "@'\nhere\n'@"),
};

const COMMANDS = rows`
  Set-Content FILE TEXT
  Set-Content -Value TEXT -Path FILE -NoNewline
  set-content -LiteralPath FILE -Va TEXT -Encoding utf8
  sc FILE TEXT
  Add-Content MANY TEXT
  ac -Path:a.txt TEXT
  TEXT | Out-File FILE utf8
  TEXT | Out-File -FilePath FILE -App
  TEXT | Set-Content FILE -NoNewline
  TEXT | tee -FilePath FILE
  TEXT | Tee-Object -Variable kept
  TEXT | New-Item FILE -Force
  echo x > FILE
  Write-Output TEXT >> FILE
  Get-Date *> FILE
  Get-Item a.txt | Export-Csv FILE
  Clear-Content MANY
  Remove-Item MANY
  rm MANY -Force
  del MANY
  rm -r -fo FOLDER
  rmdir FOLDER -Recurse
  Remove-Item FOLDER -Re -Confirm:$false
  Remove-Item MANY -WhatIf
  Copy-Item FILE FILE
  cp MANY -Destination FOLDER
  Copy-Item FOLDER copied -Recurse
  Move-Item -Path FILE -Dest FOLDER -Force
  mv FILE FILE -Force
  Rename-Item FILE renamed.txt
  New-Item -ItemType File FILE -Force -Value x
  ni -Path FOLDER -Name made.txt
  mkdir FOLDER -Force
  Compress-Archive a.txt packed.zip
  Get-Content FILE
  type FILE
  cat FILE -TotalCount 1
  gc FILE -Tail 1
  gc FILE | Select-Object -Skip 1
  (Get-Content FILE)[0..0]
  Get-Content FILE | Out-Null
  Get-Content FILE | Set-Content FILE
  (Get-Content a.txt) -replace 'one','1' | Set-Content FILE
  Get-ChildItem FOLDER | Remove-Item -Recurse
  gci -File FOLDER | rm
  gci FOLDER -Recurse -Include *.md,*.txt | Clear-Content
  gci src\* -Exclude a.* | ri -Recurse
  ls FOLDER -Filter *.txt | % { Set-Content $_.FullName x }
  gci FOLDER -File | ForEach-Object { $_.Delete() }
  gci FOLDER -File | Where-Object Name -like a* | Remove-Item
  foreach ($f in MANYLIST) { Set-Content $f x }
  1..2 | % { ni "n$_.txt" }
  for ($i = 0; $i -lt 2; $i++) { ni "n$i.txt" }
  $p = PLAIN; Set-Content $p TEXT
  [string]$p = PLAIN; echo x > $p
  $p='src'; $p += '\a.txt'; Clear-Content $p
  $all = 'a.txt', 'b.txt'; Remove-Item $all[1]
  $h = @{ Path = PLAIN; Value = 'x' }; Set-Content @h
  $p = 'a.txt'; if (Test-Path FILE) { $p = 'b.txt' }; Remove-Item $p
  function save($to) { Set-Content $to x }; save FILE
  [IO.File]::WriteAllText(PLAIN, 'x')
  [void][System.IO.File]::Copy('b.txt', PLAIN, $true)
  [IO.File]::AppendAllText('src/' + 'a.txt', 'x')
  [IO.StreamWriter]::new(PLAIN).Close()
  (Get-Item FILE).Delete()
  Invoke-Expression "Remove-Item a.txt"
  git commit -m TEXT
  & git -C . commit`;

const WRAPPERS = rows`
  ONE
  ONE
  ONE; TWO
  ONE⏎TWO
  cd FOLDER; ONE
  Set-Location -Path FOLDER⏎ONE
  Push-Location src; ONE; Pop-Location; TWO
  if (Test-Path FOLDER) { cd FOLDER }; ONE
  if (Test-Path FILE) { ONE } else { TWO }
  try { ONE } catch { TWO }
  & { ONE }
  $null = $(ONE)
  <# rm a.txt #> ONE # rm b.txt`;

/** Replaces each name in capitals with one of its values. */
const filled = (templates, parts) =>
  templates.chain((template) => {
    const pieces = template.split(new RegExp(`\\b(${Object.keys(parts).join('|')})\\b`));
    return fc
      .tuple(...pieces.map((piece, at) => (at % 2 ? parts[piece] : fc.constant(piece))))
      .map((all) => all.join(''));
  });

const command = filled(COMMANDS, { ...PARTS, MANYLIST: oneOf("'a.txt', 'src\\b.txt'", 'Get-ChildItem src -File') });

export const powerShellLines = filled(WRAPPERS, { ...PARTS, ONE: command, TWO: command });
