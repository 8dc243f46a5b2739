/** Runs `verify` with JSON output. `places` are the findings as `level gate file:line`. */
export function verify(project, ...args) {
  const { status, stdout, stderr } = project.cli(['verify', '--format', 'json', ...args]);
  const outcome = stdout ? JSON.parse(stdout) : {};
  const places = outcome.findings?.map(({ level, gate, file, line }) => `${level} ${gate} ${file}:${line}`);
  return { ...outcome, status, stderr, places };
}
