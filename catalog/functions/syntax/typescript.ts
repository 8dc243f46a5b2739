import ts from 'typescript';

// Unless TypeScript looks like an ES module, each module of typescript-estree copies its 2,000 exports as it loads.
Object.defineProperties(ts, { __esModule: { value: true }, default: { value: ts } });

export { ts };
