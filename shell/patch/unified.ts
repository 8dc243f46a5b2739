import { addHunkLine, type FilePatch, type Hunk } from './file-patch.js';

const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r' };

/** Git quotes an unusual name as a C string of UTF-8 bytes. A tab starts the timestamp. */
function unquote(text: string): string {
  const quoted = /^"((?:[^"\\]|\\.)*)"/.exec(text)?.[1];
  if (quoted === undefined) return text.replace(/\t.*/, '').trim();
  return quoted.replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octals: string | undefined, letter: string) =>
    octals
      ? Buffer.from(
          octals
            .split('\\')
            .slice(1)
            .map((byte) => parseInt(byte, 8)),
        ).toString()
      : (ESCAPES[letter] ?? letter),
  );
}

function fileName(text: string, strip: number | undefined): string | undefined {
  const name = unquote(text);
  if (name === '/dev/null') return undefined;
  if (strip === undefined) return name.replace(/^[ab]\//, '');
  const parts = name.split('/');
  return parts.slice(Math.min(strip, parts.length - 1)).join('/');
}

/** Reads the hunk whose `@@` line is at `start`, and returns the index of its last line. */
function readHunk(lines: string[], start: number, hunks: Hunk[]): number {
  const [, first, oldCount = '1', newCount = '1'] =
    /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))?/.exec(lines[start] ?? '') ?? [];
  const hunk: Hunk = { before: [], after: [], line: first ? Number(first) - (oldCount === '0' ? 0 : 1) : undefined };
  hunks.push(hunk);
  let at = start;
  for (let line; (line = lines[at + 1]) !== undefined; at++) {
    const full = first && hunk.before.length >= Number(oldCount) && hunk.after.length >= Number(newCount);
    // Models miscount, so the next file's header ends a hunk too.
    const nextFile = line.startsWith('--- ') && lines[at + 2]?.startsWith('+++ ') && lines[at + 3]?.startsWith('@@');
    if (line[0] === '\\') hunk.unterminated ||= lines[at]?.[0] !== '-';
    else if (full || nextFile || !/^([-+ ]|$)/.test(line)) break;
    else addHunkLine(hunk, line);
  }
  return at;
}

/** Reads the output of `diff -u` and `git diff`. */
export function parseUnified(lines: string[], strip: number | undefined): FilePatch[] {
  const files: FilePatch[] = [];
  let header: FilePatch | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const next = lines[at + 1] ?? '';
    if (line.startsWith('diff --git ')) {
      // Both names are the same and may hold spaces. Where they differ, later lines give them.
      const name = fileName(line.slice(11 + Math.ceil((line.length - 11) / 2)), strip);
      files.push((header = { from: name, to: name, hunks: [] }));
    } else if (line.startsWith('--- ') && next.startsWith('+++ ')) {
      const [from, to] = [fileName(line.slice(4), strip), fileName(next.slice(4), strip)];
      // Outside git, two names such as `a.ts.orig` and `a.ts` are no rename: the shorter one is patched.
      const only = !header && from && to && (to.startsWith(from) ? from : to);
      if (header) Object.assign(header, { from, to });
      else files.push({ from: only || from, to: only || to, hunks: [] });
      header = undefined;
    } else if (line.startsWith('@@')) at = readHunk(lines, at, files.at(-1)?.hunks ?? []);
    else if (header) {
      const [, verb, side, name = ''] = /^(rename|copy) (from|to) (.+)/.exec(line) ?? [];
      if (side) Object.assign(header, { [side]: unquote(name), copy: verb === 'copy' });
      else if (line.startsWith('new file mode')) header.from = undefined;
      else if (line.startsWith('deleted file mode')) header.to = undefined;
      else if (/^(GIT binary|Binary files)/.test(line)) header.hunks = undefined;
    }
  }
  return files;
}
