import manifest from '../../../../package.json' with { type: 'json' };
import { inRepository, withCommit, type Outcome, type Placed } from '../outcome.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** In a SARIF message, `[a](b)` would be a link and `{0}` a placeholder. */
const messageOf = (text: string): { text: string } => ({
  text: text
    .replace(/[[\]]/g, (bracket) => (text.includes('](') ? `\\${bracket}` : bracket))
    .replace(/\{\d+\}/g, '{$&}'),
});

export function sarifOf(outcome: Outcome): object {
  const gates = [...new Set([...outcome.findings, ...outcome.waivers].map(({ gate }) => gate))];
  const resultOf = (entry: Placed, level: string): object => {
    const uri = inRepository(outcome, entry.file).split('/').map(encodeURIComponent).join('/');
    const physicalLocation = { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine: entry.line } };
    const rule = { ruleId: entry.gate, ruleIndex: gates.indexOf(entry.gate) };
    return { ...rule, level, message: messageOf(withCommit(entry)), locations: [{ physicalLocation }] };
  };
  const rules = gates.map((id) => ({ id, shortDescription: { text: `The "${id}" check of preflight-gate` } }));
  // Waivers are notifications and no results, since not every viewer hides a suppressed result.
  const waived = outcome.waivers.map(({ gate, file, line, message }) => `${file}:${line} waives ${gate}: ${message}`);
  const toolExecutionNotifications = [...outcome.notes, ...waived].map((text) => ({
    level: 'note',
    message: messageOf(text),
  }));
  const run = {
    tool: { driver: { name: manifest.name, version: manifest.version, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results: outcome.findings.map((finding) => resultOf(finding, finding.level)),
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}
