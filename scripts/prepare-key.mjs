// An install from a git URL needs the `prepare` script to build. In a tarball it has nothing to do, and makes npm warn of
// install scripts. So it is renamed while npm packs. Usage: node scripts/prepare-key.mjs hide|restore
import { readFileSync, writeFileSync } from 'node:fs';

const keys = ['"prepare":', '"prepare-from-git":'];
const [from, to] = process.argv[2] === 'hide' ? keys : keys.toReversed();

writeFileSync('package.json', readFileSync('package.json', 'utf8').replace(from, to));
