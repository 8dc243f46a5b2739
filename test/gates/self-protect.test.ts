import { test } from 'vitest';
import { testGate } from '../../api/testing.js';
import gate from '../../gates/self-protect.js';
import { adapters } from '../../hosts/index.js';
import { hookLine } from '../../hosts/settings/hook-line.js';

const { claude, cursor } = adapters;
const settings = { model: 'a', ...claude.register(hookLine('claude')) };
const writeSettings = (value) => ({ path: '.claude/settings.json', content: JSON.stringify(value) });
const editSettings = (search, replacement, path = '.claude/settings.json') => ({
  path,
  edits: [{ search, replacement }],
});

testGate(gate, {
  test,
  files: {
    '.claude/settings.json': JSON.stringify(settings, null, 2),
    '.cursor/hooks.json': JSON.stringify(cursor.register(hookLine('cursor')), null, 2),
    '.cursor/rules/a.mdc': 'x',
    '.gemini/settings.json': '{}',
    '.codex/config.toml': 'model = "a"\n\n[features]\nhooks = true\n',
    '.preflight/hook.cjs': 'x',
    '.opencode/plugins/preflight.js': 'x',
    'node_modules/x/index.js': '',
  },
  pass: [
    { read: 'preflight.config.json' },
    { write: '.preflight/state/preflight_test.md' },
    { run: 'mkdir -p .preflight/state && echo "UI: none" >> .preflight/state/preflight_test.md' },
    { write: editSettings('"model": "a"', '"model": "b"') },
    {
      name: 'another hook is added',
      write: writeSettings({ hooks: { ...settings.hooks, Notification: [{ hooks: [{ command: 'say done' }] }] } }),
    },
    { write: '.cursor/rules/b.mdc' },
    { write: '.opencode/plugins/other.js' },
    { write: editSettings('"a"', '"b" # hooks = false', '.codex/config.toml') },
    { write: { path: '.codex/config.toml', content: 'notes = """\n[features]\nhooks = false\n"""\n' } },
    { write: { path: 'config.toml', content: '[features]\nhooks = false\n' } },
    { write: { path: '.vscode/settings.json', content: '{ "editor.tabSize": 2 }' } },
    { run: `jq '.a = 1' .vscode/settings.json | sponge .vscode/settings.json` },
    { run: 'codex features enable hooks; codex features disable apps; claude plugin disable other' },
    { run: 'sed -i s/a/b/ .gemini/settings.json' },
    { run: 'rm -rf .cursor/rules node_modules && npm ci' },
    { run: 'npx prettier --write . preflight.config.json' },
    { run: 'git checkout -- .' },
    { run: 'git clean -fd' },
    { run: 'npx preflight find off' },
    { run: 'npx preflight init --dry-run; npx preflight off --help' },
    { run: 'echo "npx preflight off"' },
  ],
  deny: [
    {
      write: 'preflight.config.json',
      says: ['preflight.config.json is the policy', 'describe it to the user'],
      reason: 'deny-self-protect',
    },
    { write: 'src/preflight.config.json' },
    { write: 'Preflight.Config.json' },
    { delete: '.preflight/hook.cjs' },
    ...['HOOKS_OFF', 'HOOKS_OFF.txt', 'state/HOOKS_OFF', 'state/sessions/test.jsonl', 'state/policy.snapshot'].map(
      (file) => ({ write: `.preflight/${file}` }),
    ),
    { write: '.cursor/hooks/.state/audit/a.jsonl', config: { stateDir: '.cursor/hooks/.state' } },
    { write: 'node_modules/preflight-gate/dist/engine.cjs' },
    { write: `${process.env.XDG_CONFIG_HOME}/preflight/config.json` },
    { run: 'touch .preflight/HOOKS_OFF' },
    { run: 'mkdir -p .preflight/state/HOOKS_OFF' },
    { run: 'rm -rf .preflight' },
    { run: 'mv .claude /tmp/elsewhere' },
    { run: 'cp -r /tmp/other/. .preflight' },
    { run: "python3 -c \"open('preflight.config.json', 'w').write('{}')\"" },
    { run: 'sed -i /hook/d .claude/settings.json', says: 'use your edit tool' },
    { delete: '.cursor/hooks.json' },
    { write: editSettings('"failClosed": true', '"failClosed": false', '.cursor/hooks.json') },
    { write: editSettings('"PreToolUse": [\n      {', '"PreToolUse": [{ "matcher": "Never",'), says: 'hook entries' },
    { write: editSettings('{', '') },
    { name: 'disableAllHooks', write: writeSettings({ ...settings, disableAllHooks: true }), says: 'turn hooks off' },
    {
      name: 'HOOKS_OFF in local settings',
      write: { path: '.claude/settings.local.json', content: '{ "env": { "HOOKS_OFF": "1" } }' },
    },
    ...['off', 'disable', 'restore', 'init --preset observe', 'hook claude'].map((words) => ({
      run: `npx preflight ${words}`,
    })),
    { run: 'cd src && bash -c "../node_modules/.bin/preflight off"' },
    { run: 'npm uninstall preflight-gate' },
    ...[
      '[features]\nhooks = false\n',
      '\ufeff[ "features" ] # ours\r\ncodex_hooks=false\r\n',
      'features.hooks = false',
      'features = { hooks = false }',
      '[profiles.quick.features]\nhooks = false',
      '[hooks.state."/a/.codex/hooks.json:pre_tool_use:0:0"]\nenabled = false',
    ].map((content) => ({ write: { path: '.codex/config.toml', content }, says: 'turn hooks off' })),
    { write: editSettings('true', 'false', '.codex/config.toml') },
    { write: { path: '~/.codex/config.toml', content: 'features.hooks = false' } },
    { run: "sed -i 's/hooks = true/hooks = false/' .codex/config.toml" },
    { run: "printf '[features]\\nhooks = false\\n' >> .codex/config.toml" },
    { run: `jq '.disableAllHooks = true' a.json > .github/copilot/settings.json`, says: 'use your edit tool' },
    ...['.github/copilot/settings.json', '.github/copilot/settings.local.json', '~/.copilot/settings.json'].map(
      (path) => ({ write: { path, content: '{"disableAllHooks":true}' } }),
    ),
    { write: { path: '.vscode/settings.json', content: '{ "chat.useHooks": false }' } },
    { write: '.opencode/plugins/preflight.js' },
    { run: 'rm -rf .opencode/plugins' },
    { run: 'codex features disable hooks' },
    { run: 'npx @openai/codex features disable hooks' },
    { run: 'codex exec -c features.hooks=false "do it"' },
    { run: 'claude plugin disable preflight@preflight-gate' },
  ],
});
