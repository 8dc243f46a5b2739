// Builds dist/, the Claude Code plugin's copy of it, and schema.json. With --types, also the declarations.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { bundleAll } from './build/bundles.mjs';
import { writeNotices } from './build/notices.mjs';
import { writeTypes } from './build/types.mjs';

const PLUGIN_DIST = 'plugins/preflight/dist';

for (const folder of ['dist', PLUGIN_DIST]) rmSync(folder, { recursive: true, force: true });
const { inputs, loads } = await bundleAll();
writeNotices(inputs);

// Claude Code copies a plugin's folder away from the package, so the plugin needs its own bundles.
const forPlugin = new Set(['plugin.cjs', 'engine.cjs', 'THIRD-PARTY-NOTICES.txt']);
for (const file of forPlugin) {
  for (const loaded of loads.get(file) ?? []) forPlugin.add(loaded);
  cpSync(`dist/${file}`, `${PLUGIN_DIST}/${file}`);
}

const require = createRequire(import.meta.url);
const schema = await require('../dist/compile.cjs').publishedSchema(require('../dist/engine.cjs').builtIns.gates);
writeFileSync('schema.json', `${JSON.stringify(schema, null, 2)}\n`);

if (process.argv.includes('--types')) writeTypes();
