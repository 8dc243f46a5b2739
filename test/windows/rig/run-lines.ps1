# Runs each { root, command } of the JSON on stdin, and prints { output, failed, started } for each.
$cases = [Console]::In.ReadToEnd() | ConvertFrom-Json

# On Linux, PowerShell leaves out the aliases that would hide a program.
$aliases = @{ rm = 'Remove-Item'; rmdir = 'Remove-Item'; cp = 'Copy-Item'; mv = 'Move-Item'; cat = 'Get-Content'
  ls = 'Get-ChildItem'; tee = 'Tee-Object'; ac = 'Add-Content'; sc = 'Set-Content'; sort = 'Sort-Object' }
foreach ($alias in $aliases.Keys) { Set-Alias $alias $aliases[$alias] -Force }
function mkdir([string[]] $Path, [switch] $Force) { New-Item -ItemType Directory -Path $Path -Force:$Force }
function git { $global:started += "git $args`n" }

$results = foreach ($case in $cases) {
  Set-Location -LiteralPath $case.root
  [Environment]::CurrentDirectory = $case.root
  $global:started = ''
  $Error.Clear()
  $output = try { & ([scriptblock]::Create($case.command)) 2>$null | Out-String } catch { '' }
  @{ output = $output; failed = $Error.Count -gt 0; started = $global:started }
}
ConvertTo-Json @($results) -Compress
