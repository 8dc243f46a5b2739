import ts from 'typescript';

/**
 * Type-checks `file`, and lists what the modules that it imports from the package export: each name, with lines such
 * as `Agent.sheet` for a member and `Mode = "deny"` for a choice.
 */
export function checkAgainstPackage(file) {
  const program = ts.createProgram([file], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: ['node'],
    skipLibCheck: true,
  });
  const checker = program.getTypeChecker();

  function linesOf(symbol) {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    if (!(target.flags & ts.SymbolFlags.Type)) return [symbol.name];
    const type = checker.getDeclaredTypeOfSymbol(target);
    const members = (type.isUnion() ? type.types : [type]).flatMap((choice) =>
      choice.isStringLiteral()
        ? [`${symbol.name} = "${choice.value}"`]
        : checker.getPropertiesOfType(choice).map(({ name }) => `${symbol.name}.${name}`),
    );
    // A member keyed by a symbol has a name that changes from run to run.
    return [symbol.name, ...new Set(members.filter((line) => !line.includes('@')))];
  }

  const modules = program
    .getSourceFile(file)
    .statements.filter(ts.isImportDeclaration)
    .map(({ moduleSpecifier }) => moduleSpecifier)
    .filter(({ text }) => text.startsWith('preflight-gate'));
  return {
    errors: ts
      .getPreEmitDiagnostics(program)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
    exports: Object.fromEntries(
      modules.map((name) => [
        name.text,
        checker.getExportsOfModule(checker.getSymbolAtLocation(name)).flatMap(linesOf),
      ]),
    ),
  };
}
