// The only bundle that holds typescript-estree and TypeScript. Import it with `await import()`, never statically.
export { outlineScript } from './syntax/outline-script.js';
export { packageResolver } from './modules/package-resolver.js';
export { scriptFunctions } from './script/script-functions.js';
export { toCommonJs } from './syntax/transpile.js';
