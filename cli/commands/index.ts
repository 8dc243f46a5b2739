import { defineCommand, JSON_FLAG, type ExitCode } from '../command.js';
import { requirePolicy, treeToSearch, USER_FLAG } from '../project/project.js';
import { describeIndex, updateIndex } from '../project/search-index.js';
import { plain, print, printJson } from '../output/terminal.js';

export default defineCommand({
  summary: 'Build or update the search index, which find, hints, duplicates and reuse draw on',
  flags: { ...USER_FLAG, ...JSON_FLAG },

  async run({ user, json }): Promise<ExitCode> {
    const outcome = await updateIndex(await (user ? requirePolicy({ user }) : treeToSearch()));
    if (json) printJson(outcome);
    else print(plain(describeIndex(outcome)));
    return 0;
  },
});
