// Plays rows of test/fixtures/cases/<topic>.jsonl. Each is a new Claude Code session under `gates`, in a git repository
// with the common files and the row's own `files`. `expected` is the verdict on the last step: `allow` or `deny`.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentOf } from './agent.js';
import { PACKAGE_ROOT } from './files.js';
import { DIALECTS } from './host-dialects.js';
import { createProject } from './project.js';

const fixture = (name) => readFileSync(join(PACKAGE_ROOT, 'test/fixtures/cases', name), 'utf8');

const COMMON_FILES = {
  ...JSON.parse(fixture('files.json')),
  'src/big.ts': Array.from({ length: 1500 }, (_, i) => `export const v${i} = ${i};\n`).join(''),
};

export const caseRows = (topic) =>
  fixture(`${topic}.jsonl`)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A call that doesn't happen. If it passes and has a `response`, that is reported as its result. */
function reported(agent, tool, response) {
  const before = agent.send(DIALECTS.claude.before(agent, tool, randomUUID()));
  if (!before.denied && response)
    agent.send({ ...before.payload, hook_event_name: 'PostToolUse', tool_response: response });
  return before;
}

function play(project, agent, step) {
  if ('ask' in step) return agent.ask({ kind: 'run', command: step.ask });
  if ('stdout' in step)
    return reported(agent, ['Bash', { command: step.run }], { stdout: step.stdout, stderr: '', interrupted: false });
  if ('run' in step) return agent.run(step.run);
  if ('tool' in step) return reported(agent, [step.tool, step.input], step.response);
  if ('sheet' in step) return agent.write(agent.sheet, step.sheet);
  if ('person' in step) return project.write({ [step.person[0]]: step.person[1] });
  const { offset = 1, limit } = step.range ?? {};
  return agent.read(step.read, step.range && { from: offset, to: limit && offset + limit - 1 });
}

/** The last step's answer, as `agentOf` gives it, with its `verdict`. `$ROOT` in a step is the project's root. */
export function playRow({ gates, files, steps }) {
  const config = { version: 1, gates };
  const project = createProject({ config, files: { ...COMMON_FILES, ...files }, git: true, hosts: ['claude'] });
  const agent = agentOf(project);
  const placed = JSON.parse(JSON.stringify(steps).replaceAll('$ROOT', project.root));
  const last = placed.map((step) => play(project, agent, step)).at(-1);
  return { ...last, verdict: last.denied ? 'deny' : 'allow' };
}
