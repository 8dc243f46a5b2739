import { ts } from './typescript.js';

/** Node 20 can't run TypeScript. Throws at the first syntax error. */
export function toCommonJs(fileName: string, source: string): string {
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022, esModuleInterop: true };
  const { outputText, diagnostics = [] } = ts.transpileModule(source, {
    fileName: 'gate.ts',
    compilerOptions,
    reportDiagnostics: true,
  });
  const [fault] = diagnostics;
  if (!fault) return outputText;
  const line = (fault.file?.getLineAndCharacterOfPosition(fault.start ?? 0).line ?? 0) + 1;
  throw new Error(`${fileName}, line ${line}: ${ts.flattenDiagnosticMessageText(fault.messageText, ' ')}`);
}
