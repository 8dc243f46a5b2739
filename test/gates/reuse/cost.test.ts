import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { scratchFolder } from '../../support/files.js';
import { createProject, REAL_PROCESSES } from '../../support/project.js';
import { FILES, REWRITES } from './samples.js';

test('a write that adds no function loads the engine and nothing else', () => {
  const project = createProject({ config: { gates: { reuse: {}, duplicates: {} } }, files: FILES });
  const folder = scratchFolder({
    'watch.cjs': `const fs = require('node:fs'), { openSync, readFileSync } = fs, seen = [];
      fs.readFileSync = (path, ...rest) => (seen.push(/dist.([\\w-]+)\\.cjs$/.exec(path)?.[1]), readFileSync(path, ...rest));
      fs.openSync = (path, ...rest) => (seen.push(/dist.([\\w-]+)\\.cjs$/.exec(path)?.[1]), openSync(path, ...rest));
      process.on('exit', () => fs.writeFileSync(__dirname + '/loaded', [...new Set(seen)].filter(Boolean).join()));`,
  });
  const agent = agentOf(project, 'claude', {
    env: { ...REAL_PROCESSES, NODE_OPTIONS: `--require ${folder}/watch.cjs` },
  });
  const loadedFor = (content) => {
    agent.ask({ kind: 'write', path: 'src/orders.ts', content });
    return readFileSync(`${folder}/loaded`, 'utf8');
  };
  expect(loadedFor(FILES['src/orders.ts'] + REWRITES.sleep)).toContain('catalog');
  expect(loadedFor(FILES['src/orders.ts'].replace('0.2', 'Math.max(0.2, items.length / 100)'))).toBe('hook,engine');
});
