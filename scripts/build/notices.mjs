import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

// This package holds others' work, built, without their notices.
const GRAMMARS = {
  '@vscode/tree-sitter-wasm': `The grammars are under the same MIT licence:
tree-sitter-go, Copyright (c) 2014 Max Brunsfeld
tree-sitter-java, Copyright (c) 2017 Ayman Nadeem
tree-sitter-python, Copyright (c) 2016 Max Brunsfeld
tree-sitter-rust, Copyright (c) 2017 Maxim Sokolov`,
};

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying|thirdpartynotice)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim()),
    ...(GRAMMARS[name] ? [GRAMMARS[name]] : []),
  ].join('\n\n');
}

/** Writes the licence of every library that went into a bundle. */
export function writeNotices(inputs) {
  const folders = new Set(inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]).filter(Boolean));
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    `${[...folders]
      .sort()
      .map(notice)
      .join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
  );
}
