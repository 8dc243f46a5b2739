// Grows a workspace into a monorepo in which each package has an override that names its own scoped rule file.

const ruleOf = (name) => `.cursor/rules/${name}.mdc`;

/** The package that the workspace edits is one of the `count`. Returns its rule file. */
export function addPackages(space, count) {
  const names = Array.from({ length: count }, (_, index) => (index === count >> 1 ? 'editor' : `team-${index}`));
  for (const name of names) {
    space.write(ruleOf(name), `---\nglobs: packages/${name}/**\n---\n${`A rule of ${name}.\n`.repeat(20)}`);
    if (name !== 'editor') space.write(`packages/${name}/src/index.ts`, `export const owner = '${name}';\n`);
  }
  const overrides = names.map((name) => ({
    paths: [`packages/${name}/**`],
    gates: { 'required-reads': { files: ['AGENTS.md', ruleOf(name)] } },
  }));
  const config = JSON.parse(space.read('preflight.config.json'));
  space.write('preflight.config.json', JSON.stringify({ ...config, overrides }, null, 2));
  return ruleOf('editor');
}
