import { baseName, realPath, statOf } from '../../base/paths.js';
import type { Write } from '../../engine/contract/actions.js';
import type { Agent, GateContext } from '../../engine/contract/gate.js';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { readSheet } from '../preflight-sheet/verify.js';
import { parseNewLines, type NewLine } from './new-lines.js';

export interface Declared {
  lines: NewLine[];
  sheetExists: boolean;
  /** Why the agent's own sheet can't be read, as a sentence. */
  sheetFault?: string;
}

export const isSheetOf = ({ sheet }: Agent, { change, named, path }: Write): boolean =>
  change === 'write' && (named === sheet || (baseName(path) === baseName(sheet) && path === realPath(sheet)));

/** The NEW lines of the agent and its parent, and those that `coming` is about to add to the agent's sheet. */
export function declaredBy(
  { agent, project }: Pick<GateContext<unknown>, 'agent' | 'project'>,
  coming: Write[] = [],
): Declared {
  const own = readSheet(agent.sheet);
  const texts = [
    own.text,
    agent.parent && readSheet(agent.parent.sheet).text,
    ...coming.filter((write) => isSheetOf(agent, write)).map(resultingText),
  ];
  return {
    lines: texts.flatMap((text) => parseNewLines(text ?? '')),
    sheetExists: statOf(agent.sheet) !== undefined,
    sheetFault:
      own.problem && own.problem !== 'missing' ? `Your sheet ${project.show(agent.sheet)} ${own.cause}.` : undefined,
  };
}
