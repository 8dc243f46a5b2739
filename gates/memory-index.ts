import { resolvePath, statOf } from '../base/paths.js';
import { defineGate } from '../engine/contract/gate.js';
import { pass } from '../engine/contract/verdict.js';

export default defineGate({
  id: 'memory-index',
  kind: 'session-start',
  description: "Rebuilds MEMORY.md from each note's frontmatter when a session starts.",
  options: ({ z, describe }) => ({
    dir: describe('The folder of the notes and of MEMORY.md. It may start with ~.', z.string().check(z.minLength(1))),
  }),
  async start(context) {
    const folder = resolvePath(context.project.root, context.options.dir.trim());
    const stats = statOf(folder);
    // The first note makes the folder.
    if (!stats) return undefined;
    if (!stats.isDirectory())
      return pass({ reason: 'memory-index-skipped', notice: `The "dir" of memory-index, ${folder}, is not a folder.` });
    return (await import('./memory-index/memory-notes.lazy.js')).rebuildMemoryIndex(folder, context);
  },
});
