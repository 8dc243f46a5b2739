import { homeFolder } from '../base/paths.js';
import { MIB, readText } from '../base/text.js';
import { endOfTurnEvents, type Adapter, type HostResult, type Payload } from './adapter.js';
import {
  CLAUDE_PHASES,
  decodeCommon,
  DISABLE_ALL_HOOKS,
  encodeCommon,
  loadedFields,
  payloadCommon,
  rangedReadCommon,
  readReplyCommon,
  registerCommon,
  STOP_EVENTS,
} from './claude-format.js';
import { fieldsOf, numberOf, resultText, textOf } from './payload.js';
import { toolCallOf } from './play/requests.js';

// Of a longer output, the model gets this much and a file's path.
const MAX_OUTPUT_CHARACTERS = 30_000;
const MAX_SEARCH_CHARACTERS = 20_000;
const PREVIEW_CHARACTERS = 2000;

const shownOf = (text: string, cut: boolean): Pick<HostResult, 'output' | 'cut'> => ({
  output: cut ? text.slice(0, PREVIEW_CHARACTERS) : text,
  cut,
});

function shellResult(response: Payload): HostResult {
  const output = textOf(response.stdout) ?? '';
  const isCut = response.persistedOutputPath !== undefined || output.length > MAX_OUTPUT_CHARACTERS;
  // Claude Code also reports success for statuses that it can explain, such as grep's 1, and for a command that goes on.
  const hasStatus = !response.returnCodeInterpretation && !response.backgroundTaskId && response.interrupted !== true;
  return { succeeded: response.interrupted !== true, exit: hasStatus ? 0 : undefined, ...shownOf(output, isCut) };
}

function resultOf(payload: Payload): HostResult {
  if (payload.hook_event_name === 'PostToolUseFailure') {
    const output = textOf(payload.error) ?? '';
    return { succeeded: false, exit: numberOf(/^Exit code (\d+)/.exec(output)?.[1]), output };
  }
  const response = fieldsOf(payload.tool_response);
  if ('stdout' in response) return shellResult(response);
  // The model is told that it has read the file before, and gets no text.
  if (response.type === 'file_unchanged') return { succeeded: true, shown: false };
  if (!response.file) {
    const text = resultText(payload.tool_response);
    return { succeeded: true, ...shownOf(text, payload.tool_name === 'Grep' && text.length > MAX_SEARCH_CHARACTERS) };
  }
  const file = fieldsOf(response.file);
  const [from, count] = [numberOf(file.startLine), numberOf(file.numLines)];
  return {
    succeeded: true,
    shown: from === undefined || count === undefined ? undefined : { from, to: Math.max(1, from) + count - 1 },
  };
}

const setsVariable = (settings: Payload, pattern: RegExp): true | undefined =>
  Object.keys(fieldsOf(settings.env)).some((name) => pattern.test(name)) || undefined;

const setsPlugin = (settings: Payload, isOn: boolean): boolean =>
  Object.entries(fieldsOf(settings.enabledPlugins)).some(([name, on]) => name.startsWith('preflight@') && on === isOn);

/** The plugin always has the event. A registration from an earlier `init` may lack it. */
function reportsLoadedRules(root: string): boolean {
  const hasEvent = (folder: string): boolean => {
    const { hooks } = fieldsOf(readText(`${folder}/settings.json`, MIB).text?.trim());
    return JSON.stringify(fieldsOf(hooks).InstructionsLoaded ?? '').includes('hook.cjs');
  };
  const { CLAUDE_PLUGIN_ROOT: plugin, CLAUDE_CONFIG_DIR: personal } = process.env;
  return Boolean(plugin) || [`${root}/.claude`, personal || `${homeFolder()}/.claude`].some(hasEvent);
}

export const claude: Adapter = {
  name: 'claude',
  rangedRead: rangedReadCommon,
  reportsLoadedRules,
  signs: ['.claude', 'CLAUDE.md'],
  files: {
    project: '.claude/settings.json',
    user: '.claude/settings.json',
    local: ['.claude/settings.local.json'],
    homeVariable: 'CLAUDE_CONFIG_DIR',
  },
  switches: [
    DISABLE_ALL_HOOKS,
    {
      name: 'HOOKS_OFF or PREFLIGHT_PROBE under "env"',
      isOff: (settings) => setsVariable(settings, /^(HOOKS_OFF|PREFLIGHT_PROBE)$/),
    },
    { name: '"env"', onlyWeakens: true, isOff: (settings) => setsVariable(settings, /^READ_GUARD_/) },
    {
      name: '"enabledPlugins"',
      onlyWeakens: true,
      isOff: (settings) => setsPlugin(settings, false),
      thrownBy: /^plugins? (disable|uninstall|remove) (.* )?(preflight(@| |$)|--all\b|-a\b)/,
    },
  ],
  enablesPlugin: (settings) => setsPlugin(settings, true),

  decode(payload) {
    const call = decodeCommon(payload, { ...CLAUDE_PHASES, InstructionsLoaded: 'loaded' });
    const projectDir = process.env.CLAUDE_PROJECT_DIR;
    return (
      call && {
        ...call,
        roots: projectDir ? [projectDir] : [],
        result: call.phase === 'after' ? resultOf(payload) : undefined,
        ...(call.phase === 'loaded' && loadedFields(payload)),
      }
    );
  },

  // updatedInput replaces the whole input.
  encode: (decision, payload) =>
    encodeCommon(decision, payload, (command) => ({ updatedInput: { ...fieldsOf(payload.tool_input), command } })),

  // SessionStart also follows a compaction, so PreCompact isn't needed.
  register: (command) =>
    registerCommon(
      [
        'SessionStart',
        'SubagentStart',
        'InstructionsLoaded',
        'PreToolUse',
        'PostToolUse',
        'PostToolUseFailure',
        ...STOP_EVENTS,
      ],
      command,
    ),
  optionalEvents: {
    ...endOfTurnEvents(...STOP_EVENTS),
    InstructionsLoaded: 'agents must read the rule files that Claude Code has already loaded',
  },

  projectVariable: 'CLAUDE_PROJECT_DIR',
  windowsShells: ['sh', 'PowerShell'],
  formerLine: 'node "$CLAUDE_PROJECT_DIR/.preflight/hook.cjs" claude',
  trustStep:
    'Start `claude` in the project root and answer "Yes, I trust this folder". Restart sessions that are open.',
  subfolderLimit:
    'Claude Code loads .claude/settings.json only when started in the project root. The preflight plugin works from any subfolder.',

  play: { payload: (moment) => payloadCommon(moment, toolCallOf(moment.request)), readReply: readReplyCommon },
};
