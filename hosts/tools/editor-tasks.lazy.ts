import { parseJsonc } from '../../base/jsonc.js';
import { MIB, readText } from '../../base/text.js';
import type { Payload } from '../adapter.js';
import { fieldsOf, textOf } from '../payload.js';
import { commandArgument, quoteWord } from './tool-arguments.js';

const PLATFORMS: Record<string, string> = { win32: 'windows', darwin: 'osx' };

/** The command line of a task in VS Code's tasks.json, after those of the tasks that it depends on. */
export function taskCommand(folder: string, id: string): string | undefined {
  const document = parseJsonc(readText(`${folder}/.vscode/tasks.json`, MIB).text ?? '');
  const tasks = ['value' in document && fieldsOf(document.value).tasks].flat().map(fieldsOf);
  const seen = new Set<Payload>();

  function linesOf(name: unknown): string[] {
    // An id is the label, with or without the task's type before it.
    const found = tasks.find(({ label, type }) => name === label || name === `${type}: ${label}`);
    if (!found || seen.has(found)) return [];
    seen.add(found);
    const task = { ...found, ...fieldsOf(found[PLATFORMS[process.platform] ?? 'linux']) };
    const script = textOf(task.script);
    const command = task.type === 'npm' && script ? `npm run ${quoteWord(script)}` : commandArgument(task);
    const cwd = textOf(fieldsOf(task.options).cwd);
    const line = command && (cwd ? `(cd ${quoteWord(cwd)} && ${command}\n)` : command);
    return [...[task.dependsOn].flat().flatMap((other) => (other ? linesOf(other) : [])), ...(line ? [line] : [])];
  }

  return (
    linesOf(id)
      .join('\n')
      .replace(/\$\{workspace(Folder|Root)\}/g, () => folder) || undefined
  );
}
