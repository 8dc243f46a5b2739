import { unknownProgram, type Handler } from '../invocation.js';
import { recordEditsInPlace } from './codemods.js';
import { programName } from './spelling.js';
import { listed } from './tables.js';
import { CHECKERS } from './text-programs.js';
import { runLine } from './wrappers.js';

// New wrappers appear all the time, so they are known by their shape: `X run -- CMD`, `X exec PROFILE CMD`, `X CMD`.

/** These run the command on another machine, or only talk about it. */
const ELSEWHERE =
  'ssh mosh autossh docker podman nerdctl kubectl oc helm k9s lxc incus vagrant multipass limactl colima orb adb devcontainer ' +
  'heroku fly flyctl gcloud az aws gh ansible tsh ddev lando sail tldr cheat info apropos apt apt-get brew dnf yum apk pacman dpkg snap choco winget scoop';
/** What follows their `--` is for the program that they build or test. */
const PASSES_ARGUMENTS = `${CHECKERS} dotnet swift bazel stack cabal zig dart flutter mix turbo playwright mocha`;

const RUN_VERB = /^(run|exec|exec-env|env|with|wrap)$/;
const SCRIPT_OPTION = /^(?:-c|-x|--command|--cmd|--exec)(?:=(.*))?$/s;
/** Names that no other program has as a subcommand, unlike `rm`, `install` or `patch`. */
const OWN_NAMES =
  'git svn hg npm npx pnpm yarn bun pip uv poetry cargo docker kubectl helm terraform gh sed bash sh sudo';
/** Subcommands after which a program's name is only a name. */
const TAKES_NAMES =
  'install uninstall reinstall add remove upgrade update info search show list ls use link unlink help which enable disable start stop restart status';
const AFTER_A_VERB = `${OWN_NAMES} python node tsx make rm mv cp tee touch perl prettier eslint`;

/** Where a command starts among the arguments before any `--`. */
function commandStart(args: string[], verb: number): number {
  return args.findIndex((arg, at) => {
    const name = programName(arg.split(' ')[0] ?? '');
    if (verb >= 0) return at > verb && listed(AFTER_A_VERB, name);
    // Only options come before it, or one name such as a profile's. `brew install git jq` has no command.
    const before = args.slice(0, at).filter((word, index) => word[0] !== '-' && args[index - 1]?.[0] !== '-');
    const hasArguments = at < args.length - 1 || arg.includes(' ');
    return listed(OWN_NAMES, name) && hasArguments && before.length <= 1 && !listed(TAKES_NAMES, args[0] ?? '');
  });
}

/** The words of the command that the arguments seem to end in. */
function wrappedWords(args: string[]): string[] {
  const dashes = args.indexOf('--');
  const own = dashes < 0 ? args : args.slice(0, dashes);
  const verb = own.findIndex((arg) => RUN_VERB.test(arg));
  const rest = dashes < 0 ? [] : args.slice(dashes + 1);
  const start = commandStart(own, verb);
  // In `op run --account git -- make`, the name is an option's value.
  if (start >= 0 && start !== dashes - 1) {
    const isLine = args[start]?.includes(' ');
    return isLine && verb < 0 && !SCRIPT_OPTION.test(args[start - 1] ?? '')
      ? rest
      : args.slice(start, isLine ? start + 1 : undefined);
  }
  // Without a verb that says so, a path after `--` is an operand and no script.
  if (rest.length > 0) return verb >= 0 || /^[\w-]+(\s|=|$)/.test(rest[0] ?? '') ? rest : [];
  const at = verb < 0 ? -1 : args.findIndex((arg) => SCRIPT_OPTION.test(arg));
  return at < 0 ? [] : [SCRIPT_OPTION.exec(args[at] ?? '')?.[1] ?? args[at + 1] ?? ''];
}

/** A program that no table lists. Its arguments may still show that it runs a command or changes files. */
export const unlistedProgram: Handler = (call) => {
  if (!listed(`${ELSEWHERE} ${PASSES_ARGUMENTS}`, call.program)) {
    const words = wrappedWords(call.args);
    if (/^[\w./]/.test(words[0] ?? '')) runLine(call, words);
    else recordEditsInPlace(call);
  }
  unknownProgram(call);
};
