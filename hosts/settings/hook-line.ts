import { idleReply } from '../entry/idle-reply.js';
import { adapters, type HostName } from '../index.js';

// One committed line has to run under sh, PowerShell and cmd. They agree on little more than a word in double quotes, so all
// the work is a script for `node -e`, free of what any of them acts on there: $ ` " % and a doubled backslash.

const PROJECT_LAUNCHER = '.preflight/hook.cjs';

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const literal = (text: string): string => `'${text.replace(/[^\w .,:/@+-]/g, escaped)}'`;

/** Sets `f` to the launcher. Not every host starts a hook in the project's root, or says where that is. */
function findLauncher(host: HostName, personal: string | undefined): string {
  if (personal) return `let f=${literal(personal)};`;
  const { projectVariable } = adapters[host];
  const start = `${projectVariable ? `process.env.${projectVariable}||` : ''}process.cwd()`;
  return `let f,d=${start};while(!fs.existsSync(f=d+'/${PROJECT_LAUNCHER}')&&d!=(d=path.dirname(d)));`;
}

// require() would resolve the path again, which more than doubles what this line costs.
// An empty file must throw too, since it would give no reply.
const RUN_LAUNCHER = "module._compile(fs.readFileSync(f,'utf8')||assert.fail(),f)";

/** Some hosts deny a call whose hook fails or stops reading, so this replies, and takes the payload for up to a second. */
function passWithWarning(host: HostName, launcher: string, event: string): string {
  const warning = `The launcher ${launcher} is missing or damaged, so no gate is checking this agent.`;
  const reply = { ...idleReply(host, {}, warning), ...idleReply(host, { hook_event_name: event }, warning) };
  const fields = Object.entries(reply).map(([key, text]) => `${key}:${literal(String(text))}`);
  return `console.log(JSON.stringify({${fields.join()}}));process.stdin.resume();setTimeout(process.exit,1e3).unref()`;
}

/** The command for one of the host's events. A personal registration is never committed, so it names its launcher's path. */
export function hookLine(host: HostName, event: string = '', personal?: string): string {
  const otherwise = passWithWarning(host, personal ?? PROJECT_LAUNCHER, event);
  return `node -e "try{${findLauncher(host, personal)}${RUN_LAUNCHER}}catch{${otherwise}}" ${host}`;
}

/** Whether release 0.1.0 registered this. It fails without its launcher, and under some shells. */
export const isFormerLine = (host: HostName, command: string): boolean =>
  command === (adapters[host].formerLine ?? `node ${PROJECT_LAUNCHER} ${host}`) ||
  new RegExp(String.raw`^node "(/|[A-Z]:/).*/preflight/hook\.cjs" ${host}$`).test(command);
