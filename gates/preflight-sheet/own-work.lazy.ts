import { readdirSync } from 'node:fs';
import { linesOf } from '../../base/line-changes.js';
import { keptLines } from '../../base/line-diff.js';
import { joinPath, parentFolder, realPath, statOf } from '../../base/paths.js';
import type { DeclarationPlace } from '../../catalog/functions/dry-claim.lazy.js';
import { claimName, ownName, type Declared } from '../../catalog/functions/outline.js';
import { outlineSource, readSource } from '../../catalog/functions/source-file.js';
import { stepsSince, type Step } from '../../engine/changes/ledger.js';
import type { Agent, Project } from '../../engine/contract/gate.js';
import { covers } from '../../engine/contract/line-ranges.js';
import { Journal } from '../../state/journal.js';
import { keptVersion } from '../../state/kept-texts.js';
import { journalPath } from '../../state/locations.js';

/** What the session's main agent and all of its subagents did to each file, oldest first. */
function stepsOfSession(stateDir: string, agent: Agent): Map<string, Step[]> {
  const session = (agent.parent ?? agent).id;
  const folder = parentFolder(journalPath(stateDir, session));
  const ids = new Set((statOf(folder) ? readdirSync(folder) : []).map((name) => name.slice(0, name.indexOf('.'))));
  const calls = [...ids]
    .filter((id) => id === session || id.startsWith(`${session}-`))
    .flatMap((id) => stepsSince(new Journal(journalPath(stateDir, id)), 0).reverse())
    .filter(({ brought }) => !brought)
    .sort((a, b) => a.time - b.time);
  const byFile = new Map<string, Step[]>();
  for (const step of calls.flatMap(({ steps }) => steps))
    byFile.set(step.path, [...(byFile.get(step.path) ?? []), step]);
  return byFile;
}

async function declarationsIn(path: string, text: string): Promise<Declared[] | undefined> {
  const { outline } = await outlineSource(path, { text });
  return outline && [...outline.functions, ...outline.symbols];
}

/** A text that is lost, or that doesn't parse, gets the benefit of the doubt. */
async function mayDeclare(path: string, text: string | undefined, wanted: Declared): Promise<boolean> {
  if (!text?.includes(ownName(wanted))) return text === undefined;
  return (await declarationsIn(path, text))?.some((each) => claimName(each) === claimName(wanted)) ?? true;
}

/** The first line and most of the rest. An edit or a renaming of an existing function doesn't reach that. */
function isMostly(isNew: (line: number) => boolean, { line, endLine }: Omit<DeclarationPlace, 'file'>): boolean {
  const numbers = Array.from({ length: endLine - line + 1 }, (_, at) => line + at);
  return isNew(line) && 2 * numbers.filter(isNew).length >= numbers.length;
}

/** Tells whether a declaration was written in this agent's session: by any of its agents, with a tool or a script. */
export function ownWorkOf(
  agent: Agent,
  project: Pick<Project, 'root' | 'stateDir'>,
): (place: DeclarationPlace) => Promise<boolean> {
  const byFile = stepsOfSession(project.stateDir, agent);
  const textOf = (id: string | null): string | undefined => (id === null ? '' : keptVersion(project.stateDir, id).text);

  /** Whether a file that had it before the session has lost it. */
  async function wasMoved(wanted: Declared, arrival: Step): Promise<boolean> {
    for (const [path, [first]] of byFile) {
      if (!first?.before || path === arrival.path) continue;
      const hadIt = first.before === arrival.after || (await mayDeclare(path, textOf(first.before) ?? '', wanted));
      if (hadIt && !(await mayDeclare(path, readSource(path).text ?? '', wanted))) return true;
    }
    return false;
  }

  async function isInLedger(path: string, place: DeclarationPlace): Promise<boolean> {
    const steps = byFile.get(path) ?? [];
    if (!steps[0]) return false;
    const text = readSource(path).text ?? '';
    const wanted = (await declarationsIn(path, text))?.find(
      ({ line, endLine }) => line === place.line && endLine === place.endLine,
    );
    if (!wanted) return false;
    for (const step of steps) {
      const before = textOf(step.before);
      // It was there first, or someone else has added it since the last step.
      if (await mayDeclare(path, before, wanted)) return false;
      if (!(await mayDeclare(path, textOf(step.after), wanted))) continue;
      const kept = keptLines(linesOf(before ?? ''), linesOf(text));
      return isMostly((line) => kept[line - 1] === -1, place) && !(await wasMoved(wanted, step));
    }
    return false;
  }

  return async (place) => {
    const path = joinPath(project.root, place.file);
    // These are known even where the ledger keeps no text.
    const typed = [agent, agent.parent].flatMap((each) => each?.ownLines(path) ?? []);
    return isMostly((line) => covers(typed, line), place) || isInLedger(realPath(path), place);
  };
}
