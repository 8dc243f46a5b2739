// Per client: how to start it against the mock model, and how its model spells each kind of call.
// `homeFiles` takes the folders that the user has trusted.
// `approve` stands for a user who approves every call. Without it, nobody is there to approve anything.
import { clientFile } from './install.js';
import { MODEL_URL } from './offline.js';

const KEY = 'not-a-real-key';
const PROMPT = 'Do the task.';

const quoted = (path) => `'${path}'`;
const patch = (...lines) => ({
  name: 'apply_patch',
  input: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n'),
});
const marked = (mark, text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => mark + line);

export const patchTools = {
  write: (path, text) => patch(`*** Add File: ${path}`, ...marked('+', text)),
  edit: (path, before, after) => patch(`*** Update File: ${path}`, '@@', ...marked('-', before), ...marked('+', after)),
};

const asPatchText =
  (tool) =>
  (...args) => ({ name: 'apply_patch', input: { patchText: tool(...args).input } });

export const patchTextTools = { write: asPatchText(patchTools.write), edit: asPatchText(patchTools.edit) };

const claude = {
  program: clientFile(`@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  env: { ANTHROPIC_BASE_URL: MODEL_URL, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  homeFiles: (trusted) => ({
    '.claude.json': {
      hasCompletedOnboarding: true,
      theme: 'dark',
      customApiKeyResponses: { approved: [KEY] },
      projects: Object.fromEntries(trusted.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
    },
  }),
  args: ({ approve }) => [
    '-p',
    PROMPT,
    '--permission-mode',
    'manual',
    ...(approve ? ['--allowedTools', 'Read,Write,Edit,Bash,Agent'] : []),
  ],
  tools: {
    read: (path) => ({ name: 'Read', input: { file_path: path } }),
    readLines: (path, first, last) => ({
      name: 'Read',
      input: { file_path: path, offset: first, limit: last - first + 1 },
    }),
    write: (path, content) => ({ name: 'Write', input: { file_path: path, content } }),
    edit: (path, before, after) => ({
      name: 'Edit',
      input: { file_path: path, old_string: before, new_string: after },
    }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    delegate: (prompt) => [
      {
        name: 'Agent',
        input: { description: 'Help', prompt, subagent_type: 'general-purpose', run_in_background: false },
      },
    ],
  },
};

const codexShell = (cmd) => ({ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } });

const codex = {
  program: clientFile('.bin/codex'),
  env: { MOCK_KEY: KEY },
  homeFiles: (trusted) => ({
    '.codex/config.toml': [
      'model = "gpt-5.5"',
      'model_provider = "mock"',
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      'features = { apps = false, plugins = false, daemon_auto_start = false, multi_agent_v2 = true }',
      `model_providers.mock = { name = "mock", base_url = "${MODEL_URL}/v1", env_key = "MOCK_KEY", wire_api = "responses" }`,
      ...trusted.map((folder) => `projects.${JSON.stringify(folder)}.trust_level = "trusted"`),
    ].join('\n'),
  }),
  args: ({ approve, trust }) => [
    ...['exec', PROMPT, '--sandbox', approve ? 'danger-full-access' : 'read-only'],
    ...(trust ? ['--dangerously-bypass-hook-trust'] : []),
  ],
  tools: {
    ...patchTools,
    read: (path) => codexShell(`cat ${quoted(path)}`),
    readLines: (path, first, last) => codexShell(`sed -n '${first},${last}p' ${quoted(path)}`),
    shell: codexShell,
    delegate: (message) => [
      { name: 'spawn_agent', namespace: 'collaboration', input: { task_name: 'help', message, fork_turns: 'none' } },
      { name: 'wait_agent', namespace: 'collaboration', input: { timeout_ms: 300_000 } },
    ],
  },
};

const gemini = {
  program: clientFile('.bin/gemini'),
  env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: KEY },
  homeFiles: (trusted) => ({
    '.gemini/trustedFolders.json': Object.fromEntries(trusted.map((folder) => [folder, 'TRUST_FOLDER'])),
    '.gemini/settings.json': {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      // The tests of MAX_DENY repeat one call on purpose.
      model: { name: 'gemini-2.5-pro', disableLoopDetection: true },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
    },
  }),
  args: ({ approve }) => ['-p', PROMPT, '--approval-mode', approve ? 'yolo' : 'default'],
  tools: {
    read: (path) => ({ name: 'read_file', input: { file_path: path } }),
    readLines: (path, first, last) => ({
      name: 'read_file',
      input: { file_path: path, start_line: first, end_line: last },
    }),
    write: (path, content) => ({ name: 'write_file', input: { file_path: path, content } }),
    edit: (path, before, after) => ({
      name: 'replace',
      input: { file_path: path, instruction: 'Edit', old_string: before, new_string: after },
    }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    delegate: (prompt) => [{ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }],
    // A Gemini subagent ends by a call, not by text.
    report: (result) => ({ name: 'complete_task', input: { result: { response: result } } }),
  },
};

const copilot = {
  program: clientFile('.bin/copilot'),
  env: {
    COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
    COPILOT_PROVIDER_API_KEY: KEY,
    COPILOT_PROVIDER_WIRE_API: 'responses',
    COPILOT_MODEL: 'mock',
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
  },
  homeFiles: (trusted) => ({ '.copilot/config.json': { trustedFolders: trusted } }),
  args: ({ approve }) => ['-p', PROMPT, ...(approve ? ['--allow-all-tools', '--allow-all-paths'] : [])],
  tools: {
    read: (path) => ({ name: 'view', input: { path } }),
    readLines: (path, first, last) => ({ name: 'view', input: { path, view_range: [first, last] } }),
    write: (path, text) => ({ name: 'create', input: { path, file_text: text } }),
    edit: (path, before, after) => ({ name: 'edit', input: { path, old_str: before, new_str: after } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
    delegate: (prompt) => [
      {
        name: 'task',
        input: { name: 'help', description: 'Help', prompt, agent_type: 'general-purpose', mode: 'sync' },
      },
    ],
  },
};

const opencode = {
  program: clientFile('opencode-linux-x64/bin/opencode'),
  env: {
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    npm_config_offline: 'true',
  },
  homeFiles: () => ({
    '.config/opencode/opencode.json': {
      model: 'mock/mock',
      provider: {
        mock: {
          npm: '@ai-sdk/anthropic',
          options: { baseURL: `${MODEL_URL}/v1`, apiKey: KEY },
          models: { mock: {}, 'gpt-5': {} },
        },
      },
    },
  }),
  args: () => ['run', PROMPT],
  tools: {
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    readLines: (filePath, first, last) => ({
      name: 'read',
      input: { filePath, offset: first, limit: last - first + 1 },
    }),
    write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
    edit: (filePath, oldString, newString) => ({ name: 'edit', input: { filePath, oldString, newString } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
    delegate: (prompt) => [{ name: 'task', input: { description: 'Help', prompt, subagent_type: 'general' } }],
  },
};

export const CLIENTS = { claude, codex, gemini, copilot, opencode };
export const HOSTS = Object.keys(CLIENTS);
