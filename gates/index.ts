import type { BuiltIns } from '../engine/policy/policy.js';

/** Every built-in gate, in the order that their messages appear. A gate that is off is never loaded. */
export const builtInGates: BuiltIns['gates'] = {
  'self-protect': () => import('./self-protect.js'),
  route: () => import('./route.js'),
  'read-only': () => import('./read-only.js'),
  redirect: () => import('./redirect.js'),
  commands: () => import('./commands.js'),
  frontmatter: () => import('./frontmatter.js'),
  content: () => import('./content.js'),
  'read-guard': () => import('./read-guard.js'),
  'required-reads': () => import('./required-reads.js'),
  'preflight-sheet': () => import('./preflight-sheet.js'),
  'read-before-edit': () => import('./read-before-edit.js'),
  duplicates: () => import('./duplicates.js'),
  reuse: () => import('./reuse.js'),
  heredoc: () => import('./heredoc.js'),
  'memory-index': () => import('./memory-index.js'),
};
