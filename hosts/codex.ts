import { shellWord } from '../base/shell-word.js';
import { endOfTurnEvents, type Adapter, type HostResult, type Payload } from './adapter.js';
import {
  CLAUDE_PHASES,
  decodeCommon,
  encodeCommon,
  payloadCommon,
  readReplyCommon,
  registerCommon,
  STOP_EVENTS,
} from './claude-format.js';
import { fieldsOf, numberOf, resultText } from './payload.js';
import { toolCallOf, type Request, type ToolCall } from './play/requests.js';

/** Codex gives no exit status for a shell call. */
function resultOf(payload: Payload): HostResult {
  const output = resultText(payload.tool_response);
  if (payload.tool_name === 'Bash') return { succeeded: true, output };
  const status = numberOf(/^Exit code: (\d+)/.exec(output)?.[1]);
  return { succeeded: !status && fieldsOf(payload.tool_response).isError !== true, output };
}

/** Codex has no read tool, and writes by patch. */
function toolCall(request: Request | undefined): ToolCall {
  if (request?.kind === 'read') return toolCallOf({ kind: 'shell', command: `cat ${shellWord(request.path)}` });
  if (request?.kind !== 'write') return toolCallOf(request);
  const added = `+${(request.content ?? '').replace(/\n$/, '').replaceAll('\n', '\n+')}`;
  return {
    tool: 'apply_patch',
    input: { command: `*** Begin Patch\n*** Add File: ${request.path}\n${added}\n*** End Patch\n` },
  };
}

/** `codex_hooks` is the feature's older name. */
function turnsHooksOff(layer: unknown): boolean | undefined {
  const features = fieldsOf(fieldsOf(layer).features);
  const isOn = features.hooks ?? features.codex_hooks;
  return typeof isOn === 'boolean' ? !isOn : undefined;
}

export const codex: Adapter = {
  name: 'codex',
  signs: ['.codex'],
  files: {
    project: '.codex/hooks.json',
    user: '.codex/hooks.json',
    local: ['.codex/config.toml'],
    personal: ['.codex/config.toml'],
    homeVariable: 'CODEX_HOME',
  },
  switches: [
    {
      name: '`hooks = false` under [features]',
      isOff: (settings) =>
        turnsHooksOff(fieldsOf(settings.profiles)[String(settings.profile)]) ?? turnsHooksOff(settings),
      thrownBy:
        /(?:^| )(?:features disable|--disable)[ =](?:codex_)?hooks\b|(?:-c|--config)[ =]?features\.(?:codex_)?hooks ?= ?false/,
    },
    {
      name: 'a profile',
      onlyWeakens: true,
      isOff: ({ profiles }) => Object.values(fieldsOf(profiles)).some(turnsHooksOff),
    },
    {
      // Its keys give a hook's place in a file, so that may be someone else's hook.
      name: '[hooks.state]',
      onlyWeakens: true,
      isOff: ({ hooks }) =>
        Object.values(fieldsOf(fieldsOf(hooks).state)).some((each) => fieldsOf(each).enabled === false),
    },
  ],

  decode(payload) {
    const call = decodeCommon(payload, CLAUDE_PHASES);
    return call && { ...call, result: call.phase === 'after' ? resultOf(payload) : undefined };
  },

  // Codex rewrites only with "allow", which there skips neither the sandbox nor an approval.
  encode: (decision, payload) =>
    encodeCommon(decision, payload, (command) => ({ permissionDecision: 'allow', updatedInput: { command } })),

  register: (command) =>
    registerCommon(['SessionStart', 'SubagentStart', 'PreToolUse', 'PostToolUse', ...STOP_EVENTS], command),
  optionalEvents: endOfTurnEvents(...STOP_EVENTS),

  windowsShells: ['PowerShell', 'cmd'],
  formerLine: `node -e "for(let d=process.cwd(),p;p!==d;p=d,d=path.dirname(d)){const f=d+'/.preflight/hook.cjs';if(fs.existsSync(f)){require(f);break}}" codex`,
  trustStep:
    'Start `codex`, answer "Trust and continue", then at "Hooks need review" answer "Trust all and continue". Until then Codex skips the hooks without a word, in `codex exec` too.',
  distrustsPersonalHooks: true,

  play: { payload: (moment) => payloadCommon(moment, toolCall(moment.request)), readReply: readReplyCommon },
};
