// Reads a file of cases, and turns each into the write that an agent would make.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { functionsOf } from '../duplicates/corpus.mjs';

/** The cases by their corpus or repository. */
export function readCases(path) {
  const groups = new Map();
  for (const line of readFileSync(path, 'utf8')
    .split('\n')
    .filter((each) => each.trim())) {
    const row = JSON.parse(line);
    const [file, name] = row.function?.split(' :: ') ?? [row.file, row.name];
    const key = row.corpus ?? row.repo;
    groups.set(key, [...(groups.get(key) ?? []), { originals: [], ...row, file, name }]);
  }
  return groups;
}

/** The file's text `before` and `after` the write, as it is `onDisk`, and the lines that the function then has. */
export function writeOf(root, { file, name, source }) {
  const onDisk = existsSync(join(root, file)) ? readFileSync(join(root, file), 'utf8') : undefined;
  if (source !== undefined) {
    const start = onDisk ? `${onDisk}\n` : '';
    return { onDisk, before: onDisk, after: start + source, lines: [start.split('\n').length, Infinity] };
  }
  const found = functionsOf(onDisk, file).find((each) => each.name === name.split('.').at(-1));
  if (!found) throw new Error(`${file} has no function ${name}.`);
  return { onDisk, before: found.fileWithout(), after: onDisk, lines: [found.firstLine, found.lastLine] };
}
