import { globbyStream } from 'globby';

// Reading every .gitignore takes globby 20 s in a large tree, so only the top one is, and the usual folders are named.
const SKIPPED_FOLDERS = '**/{node_modules,dist,build,coverage,target,venv}/**';

export async function walkSources(root: string, deadline: number): Promise<string[] | undefined> {
  const files: string[] = [];
  const options = {
    cwd: root,
    ignore: [SKIPPED_FOLDERS],
    ignoreFiles: '.gitignore',
    followSymbolicLinks: false,
    suppressErrors: true,
  };
  for await (const entry of globbyStream('**', options)) {
    if (performance.now() > deadline) return undefined;
    files.push(String(entry));
  }
  return files.sort();
}
