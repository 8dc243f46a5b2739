// The same cases through jscpd's search for similar functions, with settings that are generous to it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { functionsOf } from '../duplicates/corpus.mjs';
import { writeOf } from './cases.mjs';
import { cached } from './corpus.mjs';
import { put } from './hook.mjs';

const PACKAGE = 'jscpd@5.4.3';
const SETTINGS = ['--similarity=0.5', '--min-nodes', '10', '--format', 'typescript,tsx,javascript,jsx'];

function clonesIn(root, reports) {
  const folder = cached(PACKAGE, (cwd) => {
    put(cwd, 'package.json', '{}');
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', PACKAGE], { cwd });
  });
  const program = join(folder, 'node_modules/.bin/jscpd');
  execFileSync(program, [...SETTINGS, '--absolute', '--silent', '--reporters', 'json', '--output', reports, root]);
  const { duplicates } = JSON.parse(readFileSync(join(reports, 'jscpd-report.json'), 'utf8'));
  return duplicates.flatMap(({ firstFile, secondFile }) => [
    [firstFile, secondFile],
    [secondFile, firstFile],
  ]);
}

function isIn(root, part, claim) {
  const [file, name] = claim.split(' :: ');
  if (part.name !== join(root, file)) return false;
  return functionsOf(readFileSync(part.name, 'utf8'), file).some(
    (each) => each.name === name.split('.').at(-1) && each.firstLine <= part.end && part.start <= each.lastLine,
  );
}

/** For each case, whether jscpd pairs its function with an original or, if it has none, with anything. It compares in pairs, so one run serves all. */
export function pairedByJscpd(root, cases, reports) {
  const writes = cases.map((each) => writeOf(root, each));
  const places = cases.map(({ file, source }, place) => {
    if (source === undefined) return { file, lines: writes[place].lines };
    const own = file.replace(/\.\w+$/, `-case${place}$&`);
    put(root, own, source);
    return { file: own, lines: [1, Infinity], isNew: true };
  });
  const clones = clonesIn(root, reports);
  const rewrites = new Set(places.filter(({ isNew }) => isNew).map(({ file }) => join(root, file)));
  for (const file of rewrites) put('/', file, undefined);
  return cases.map(({ originals }, place) => {
    const { file, lines } = places[place];
    return clones.some(
      ([own, other]) =>
        own.name === join(root, file) &&
        lines[0] <= own.start &&
        own.end <= lines[1] &&
        !rewrites.has(other.name) &&
        (originals.length === 0 || originals.some((claim) => isIn(root, other, claim))),
    );
  });
}
