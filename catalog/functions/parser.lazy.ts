// The only bundle that holds typescript-estree and TypeScript. Import it with `await import()`, never statically.
export { outlineScript } from './syntax/outline-script.js';
export { functionShapes } from './syntax/shape.js';
export { packageResolver } from './modules/package-resolver.js';
export { toCommonJs } from './syntax/transpile.js';
