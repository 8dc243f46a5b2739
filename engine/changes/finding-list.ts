import { clip } from '../../base/text.js';
import type { Project } from '../contract/gate.js';
import type { Finding } from '../contract/verdict.js';
import { ownCommand } from '../../state/own-command.js';

const MAX_CHARACTERS = 8000;
const MAX_FOR_ONE = 1200;

/** Findings as the agent gets them: a list, then each step once. */
export function findingList(findings: Finding[], project: Project): string {
  const items: string[] = [];
  const steps = new Set<string>();
  let length = 0;
  for (const { path, line, message, step } of findings) {
    const item = `- ${project.show(path)}${line ? `:${line}` : ''}: ${clip(message, MAX_FOR_ONE).replaceAll('\n', '\n  ')}`;
    length += item.length + (step && !steps.has(step) ? step.length : 0);
    if (length > MAX_CHARACTERS && items.length > 0) break;
    items.push(item);
    if (step) steps.add(step);
  }
  const left = findings.length - items.length;
  const more = left > 0 ? [`- and ${left} more, which \`${ownCommand(project)} verify\` lists`] : [];
  return [...items, ...more, ...steps].join('\n');
}
