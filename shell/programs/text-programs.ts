/** In a call that writes, the arguments of these programs are a file's content, or a part of it. */
export const TEXT_PROGRAMS =
  /^(echo|printf|sed|perl|awk|python|node|ruby|php|deno|bun|apply_patch|(ba|z|da)?sh|eval|powershell|pwsh|(set|add)-content|out-file|new-item|write-output)$/i;

/** These do nothing beyond the reads and writes that are listed for them. */
export const CARRIERS = 'cat nl head tail sed echo printf tee mkdir apply_patch';

/** Test runners and type checkers, which have no entry in the tables beyond `tsc --noEmit`. */
export const CHECKERS = 'tsc vitest jest pytest mypy';
