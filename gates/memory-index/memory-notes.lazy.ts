import { parseFrontmatter } from '../../base/markdown/frontmatter.lazy.js';
import { baseName } from '../../base/paths.js';
import { walkFiles } from '../../base/walk-files.lazy.js';
import { clip, MIB, readText } from '../../base/text.js';
import type { GateContext } from '../../engine/contract/gate.js';
import { advise, pass, type Verdict } from '../../engine/contract/verdict.js';
import { mergeIndex } from './merge-index.js';

const INDEX_NAME = 'MEMORY.md';
const MAX_BYTES = 8 * MIB;
const FAULTS_NAMED = 5;
const RESERVE_MS = 500;

interface Note {
  entry: string;
  fault: string | undefined;
}

function oneLine(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value).replace(/\s+/g, ' ').trim() : '';
}

const percentEncoded = (character: string): string =>
  [...Buffer.from(character)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');

function readNote(folder: string, file: string): Note {
  const { text, ...unread } = readText(`${folder}/${file}`, MAX_BYTES);
  const { present, fields, cause } = parseFrontmatter(text ?? '', file);
  const name = oneLine(fields.name) || oneLine(fields.title) || oneLine(baseName(file).replace(/\.md$/i, ''));
  const description = clip(oneLine(fields.description), 300);
  const link = `[${clip(name, 100).replace(/[\\[\]<]/g, '\\$&')}](${file.replace(/[\s()<>%#?\\]/g, percentEncoded)})`;
  const lack = present ? 'has no "description" in its frontmatter' : 'has no frontmatter with "name" and "description"';
  return {
    entry: description ? `- ${link} — ${description.replace(/<(?=!--)/g, '\\<')}` : `- ${link}`,
    fault: 'cause' in unread ? unread.cause : (cause ?? (description ? undefined : lack)),
  };
}

export function rebuildMemoryIndex(folder: string, { project, timeLeft }: GateContext<unknown>): Verdict {
  const path = `${folder}/${INDEX_NAME}`;
  const leftAlone = (cause: string): Verdict =>
    pass({ reason: 'memory-index-skipped', notice: `${project.show(path)} was not rebuilt: ${cause}.` });
  const current = readText(path, MAX_BYTES);
  if (current.problem && current.problem !== 'missing') return leftAlone(`it ${current.cause}`);
  const found = walkFiles(folder, '**/*.[mM][dD]');
  const files = found.files
    .filter((file) => file.toLowerCase() !== INDEX_NAME.toLowerCase() && !/(^|\/)\./.test(file))
    .sort();

  const entries: string[] = [];
  const faults: string[] = [];
  for (const file of files) {
    if (timeLeft() < RESERVE_MS) break;
    const { entry, fault } = readNote(folder, file);
    entries.push(entry);
    if (fault) faults.push(`- ${project.show(`${folder}/${file}`)} ${fault}`);
  }
  if (found.partial || entries.length < files.length) return leftAlone('its notes could not all be read in time');

  const update = (text: string | undefined): string | undefined => mergeIndex(text, entries);
  const saves = update(current.text) === current.text ? [] : [{ path, update }];
  if (faults.length === 0) return pass({ saves });
  const more = faults.length > FAULTS_NAMED ? [`- and ${faults.length - FAULTS_NAMED} more`] : [];
  const message = [
    `${project.show(path)} lists these notes without a description. Mend their frontmatter when you next use them:`,
    ...faults.slice(0, FAULTS_NAMED),
    ...more,
  ];
  return advise(message.join('\n'), { reason: 'memory-note-invalid', saves });
}
