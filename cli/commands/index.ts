import { defineCommand, JSON_FLAG, type ExitCode } from '../command.js';
import { treeToSearch } from '../project/project.js';
import { describeIndex, updateIndex } from '../project/search-index.js';
import { plain, print, printJson } from '../output/terminal.js';

export default defineCommand({
  summary: 'Build or update the search index, which find, hints, duplicates and reuse draw on',
  flags: JSON_FLAG,

  async run({ json }): Promise<ExitCode> {
    const outcome = await updateIndex(await treeToSearch());
    if (json) printJson(outcome);
    else print(plain(describeIndex(outcome)));
    return 0;
  },
});
