import { realPath, resolvePath } from '../base/paths.js';
import { clip } from '../base/text.js';
import type { PlacedAction } from '../engine/contract/actions.js';
import { defineGate, type GateContext } from '../engine/contract/gate.js';
import { deny } from '../engine/contract/verdict.js';

// Some hosts have no read tool, so a command that prints one file, and can do nothing else, is a read.
const PRINTS_ONE_FILE =
  /^(?:cat|Get-Content|(?:head|tail)(?: -n ?\d+| -\d+)?|sed -n '?\d+,\d+p'?) +(?:'[^']+'|"[^"$`]+"|[^\s'"$`;&|<>(){}[\]*?]+)$/;

type Context = GateContext<{ commands: string[]; reads: string[] }>;

function refusal(
  { call, reads, project }: Context,
  isOnRoute: (action: PlacedAction) => boolean,
): { what: string; reason: string } {
  const stray = reads.find((read) => !isOnRoute(read));
  if (stray) return { what: `Reading ${project.show(stray.named)}`, reason: 'deny-route-read' };
  if (call.command !== undefined)
    return { what: `The command \`${clip(call.command.trim())}\``, reason: 'deny-route-command' };
  return { what: `The tool ${clip(call.tool)}`, reason: 'deny-route-tool' };
}

const section = (title: string, items: string[]): string[] =>
  items.length > 0 ? [title, ...items.map((item) => `  ${item}`)] : [];

export default defineGate({
  id: 'route',
  kind: 'prohibition',
  traits: { judges: 'paths', needsOnlyTheCall: true },
  description: 'Allows only the listed commands and reads, and denies every other tool.',
  options: ({ z, describe }) => ({
    commands: describe(
      'Whole command lines, matched exactly.',
      z._default(z.array(z.string().check(z.minLength(1))), []),
    ),
    reads: describe(
      'Files that may be read. Paths, not globs.',
      z._default(z.array(z.string().check(z.minLength(1))), []),
    ),
  }),
  before(context) {
    const { options, call, actions, reads, project } = context;
    const command = call.command?.trim();
    if (options.commands.some((allowed) => allowed.trim() === command)) return undefined;

    const readable = options.reads.map((path) => resolvePath(project.root, path.trim()));
    const isOnRoute = (action: PlacedAction): boolean =>
      action.kind === 'read'
        ? readable.some((path) => realPath(path) === action.path)
        : action.kind === 'run' && command !== undefined;
    if (reads.length > 0 && actions.every(isOnRoute) && (command === undefined || PRINTS_ONE_FILE.test(command)))
      return undefined;

    const { what, reason } = refusal(context, isOnRoute);
    const steps = [
      ...section('You may run, exactly as written and with nothing added:', options.commands),
      ...section(
        'You may read:',
        readable.map((path) => project.show(path)),
      ),
    ];
    const last = 'Every other tool, command and file is closed. If the task needs more, tell the user.';
    return deny([`${what} is not on this project's route.`, ...steps, last].join('\n'), { reason });
  },

  missingFromLog({ options, call: { command = '' } }, { truncated }) {
    const [intact = '', rest] = command.split(/\*\*\*|\[text\]/);
    const mayBeOnRoute = options.commands.some((allowed) => allowed.trim().startsWith(intact.trim()));
    return (truncated || rest !== undefined) && mayBeOnRoute ? 'the command is masked or cut in the log' : undefined;
  },
});
