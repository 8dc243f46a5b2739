// The catalog of the project's functions. Load it with `await import()`; types may be imported statically.
// Every search takes a `SourceTree`, stays within its `timeLeft`, works with or without an index, and says in `cutShort`
// why it may have missed something.

// What a change adds. First ask `mayAddFunction` (changes/adds-function.ts), which loads no parser.
export { addedFunctions, type AddedFunction, type Additions, type FileChange } from './changes/added-functions.js';
export { copiedFunctions, type Copy } from './changes/copied-functions.js';
export { similarFunctions, type Resemblance, type Sensitivity } from './changes/similar-functions.js';

// Looking up.
export type { Candidate } from './search/candidate.js';
export { Catalog, type CutShort } from './search/catalog.js';
export { findByName, type Findings, type FoundFunction } from './search/by-name.js';
export { findByWords } from './search/by-words.js';
export { findFunctions } from './search/find.js';
export { findLike } from './search/by-example.js';
export { hintsFor } from './search/hints.js';
export { closestTo, type Closest } from './search/closest.js';
export { mostUsedExports, type UsedExport, type Workspace } from './search/most-used.js';

// The index.
export { indexState, refreshIndex, type IndexCounts, type IndexState } from './index/refresh-index.js';
