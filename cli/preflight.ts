import { BundleLoader } from '../hosts/entry/code-cache.js';
import { saveCodeCaches } from '../hosts/entry/save-code-cache.js';
import type * as Cli from './main.js';

const args = process.argv.slice(2);
const loader = new BundleLoader('cli');

process.on('exit', () => saveCodeCaches(loader.bundles.values(), /^[a-z]*/.exec(args[0] ?? '')?.[0] || 'help'));

void (loader.load('cli.cjs') as typeof Cli).main(args);
