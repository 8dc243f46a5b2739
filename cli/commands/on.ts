import { existsSync, rmSync } from 'node:fs';
import { relativeTo } from '../../base/paths.js';
import { activeSwitch, switchFiles } from '../../state/off-switch.js';
import { defineCommand, JSON_FLAG } from '../command.js';
import { requireSource, USER_FLAG } from '../project/project.js';
import { logSwitch } from '../project/switch-log.js';
import { plain, print, printJson } from '../output/terminal.js';

export default defineCommand({
  summary: "Switch the gates back on: remove this checkout's switch and the team's.",
  flags: { ...USER_FLAG, ...JSON_FLAG },
  async run(flags) {
    const source = requireSource(flags);
    const files = switchFiles(source.folder).filter((file) => existsSync(file));
    for (const file of files) rmSync(file, { recursive: true });
    if (files.length > 0) await logSwitch(source, 'switch-on');

    const removed = files.map((file) => relativeTo(source.root, file) ?? file);
    const stillOff = activeSwitch(source.folder) !== undefined;
    if (flags.json) printJson({ off: stillOff, removed });
    else {
      for (const file of removed)
        print(
          `Removed ${plain(file)}.${file.includes('/state/') ? '' : ' Commit that to switch hooks on for everyone.'}`,
        );
      print(
        stillOff
          ? 'HOOKS_OFF is set in this environment, so agents started from it still run with hooks off.'
          : 'Hooks are on.',
      );
    }
    return stillOff ? 1 : 0;
  },
});
