import { addHunkLine, type FilePatch, type Hunk } from './file-patch.js';

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):\s*(.+)/;

/** Reads the `*** Begin Patch` format of Codex and Copilot. */
export function parseEnvelope(lines: string[]): FilePatch[] {
  const files: FilePatch[] = [];
  let hunk: Hunk | undefined;
  for (const line of lines) {
    const file = files.at(-1);
    const marker = line.trim();
    // Inside an update, an indented marker is a context line.
    const isContext = line[0] === ' ' && hunk && file?.from;
    const [, verb, name] = (!isContext && HEADER.exec(marker)) || [];
    if (verb === 'Move to' && file) file.to = name;
    else if (verb) {
      files.push({
        from: verb === 'Add File' ? undefined : name,
        to: verb === 'Delete File' ? undefined : name,
        hunks: [],
      });
      hunk = undefined;
    } else if (line.startsWith('***')) {
      if (hunk && marker === '*** End of File') hunk.atEnd = true;
      hunk = undefined;
    } else if (file && (/^(@@|[-+ ])/.test(line) || (line === '' && hunk && file.from))) {
      const isAnchor = line.startsWith('@@');
      if (!hunk || (isAnchor && hunk.before.length + hunk.after.length > 0)) {
        hunk = { before: [], after: [], anchors: [] };
        file.hunks?.push(hunk);
      }
      if (!isAnchor) addHunkLine(hunk, line);
      else if (marker !== '@@') hunk.anchors?.push(marker.slice(2).trim());
    }
  }
  return files;
}
