// The catalog of the project's functions. Load it with `await import()`; types may be imported statically.
// Every search takes a `SourceTree`, stays within its `timeLeft`, works with or without an index, and says in `cutShort`
// why it may have missed something.

// What a change adds. First ask `mayAddFunction` (changes/adds-function.ts), which loads no parser. Then give one result of
// `addedFunctions` to both of the others. It leaves out what is edited, moved or renamed, and `similarFunctions` is also
// quiet about an override, a wrapper of the candidate and a name that a framework dictates.
export { addedFunctions, type AddedFunction, type Additions, type FileChange } from './changes/added-functions.js';
export { copiedFunctions, type Copy } from './changes/copied-functions.js';
export { similarFunctions, type Resemblance, type Sensitivity } from './changes/similar-functions.js';

// Looking up: by a name, by words, by either, by a function of the project, and by text that is about to be written.
export type { Candidate } from './search/candidate.js';
export { Catalog, type CutShort } from './search/catalog.js';
export { findByName, type Findings, type FoundFunction } from './search/by-name.js';
export { findByWords } from './search/by-words.js';
export { findFunctions } from './search/find.js';
export { findLike } from './search/by-example.js';
export { hintsFor } from './search/hints.js';
export { closestTo, type Closest } from './search/closest.js';
export { mostUsedExports, type UsedExport, type Workspace } from './search/most-used.js';

// The index. A refresh of one that is up to date writes nothing, so a background run needn't ask for the state first.
export { indexState, refreshIndex, refreshIndexIfIdle } from './index/refresh-index.js';
export type { IndexCounts, IndexState } from './index/refresh-index.js';
