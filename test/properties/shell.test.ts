import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeCommand } from '../../shell/analyze.lazy.js';
import { plainActions } from '../../shell/plain-command.js';
import { scratchFolder } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';
import { commandLines, TREE } from '../support/shell-commands.js';
import { summarize } from '../support/shell.js';

const root = scratchFolder(TREE);
const pick = (words) => fc.constantFrom(...words.split(' '));
const joined = (item, separator, maxLength) =>
  fc.array(item, { minLength: 1, maxLength, size: 'max' }).map((items) => items.join(separator));

const PROGRAMS =
  'git svn sed awk find xargs cp mv ln rm tar env bash eval python node perl npx pnpm prettier grep head printf cd patch Set-Content Remove-Item gc';
const PIECES = `-i -e -c -n -p -- - -exec -name ! ( ) { } {} [ ] [z-a] * ** ; | && > >> < << <<< $( \${ \` ' " \\ $x x= ~ a.txt src .. , @' # \n open( 'w' apply mv 1,2p if fi constructor`;
const debris = fc.tuple(
  pick(PROGRAMS),
  joined(fc.oneof(pick(PIECES), pick(PROGRAMS), fc.string({ unit: 'binary', maxLength: 3 })), ' ', 8),
);

test('any text gives well-formed actions, never an exception', () => {
  const check = ([program, rest], glued, shell) => {
    for (const action of analyzeCommand({
      command: `${program} ${glued ? rest.replaceAll(' ', '') : rest}`,
      cwd: root,
      shell,
    })) {
      if ('path' in action) expect(action.path).toMatch(/^\//);
      expect(JSON.stringify(action)).not.toMatch(/(?<!\\)\\u0000/);
    }
  };
  fc.assert(fc.property(debris, fc.boolean(), pick('bash powershell'), check), fuzzOptions(3000));
});

test('a command that is only quoted does nothing', () => {
  const check = (command) => {
    for (const line of [`echo '${command.replaceAll("'", "'\\''")}'`, `cat <<'QUOTED'\n${command}\nQUOTED`]) {
      expect(summarize(line, root).actions.map(({ kind }) => kind)).toEqual(['run']);
    }
  };
  fc.assert(fc.property(commandLines, check), fuzzOptions());
});

test('a wrapper hides no write', () => {
  const check = (command) => {
    const wrapped = `sudo timeout 5 bash -c '${command.replaceAll("'", "'\\''")}'`;
    expect(summarize(wrapped, root).writes).toEqual(summarize(command, root).writes);
  };
  fc.assert(fc.property(commandLines, check), fuzzOptions());
});

test('the shortcut for plain lines agrees with the whole analysis', () => {
  const program = pick(
    'git git npm pnpm yarn ls grep rg head tail echo cd wc which cat A=1 time npx tsc vitest pytest pwd true',
  ).chain((name) =>
    fc.constantFrom(
      name,
      name,
      `cd src && ${name}`,
      `cd missing; ${name}`,
      'npx jest',
      'pnpm tsc',
      'yarn exec mypy',
      'sed -n 2,9p',
      "sed -n '9,2p'",
    ),
  );
  const word = pick(
    `status commit rm run test i exec prettier -C -n -5 5 -l -e -e^ ^ '' --help --output=x -- - a.txt /dev/null ../x src HEAD~1 ~ "a;b" a'"'b "$x" 2>&1 >/dev/null >x >x >>a.txt 2>../x >src >x/ >nul >/dev/stderr --noEmit --version tsc # *`,
  );
  const command = fc
    .tuple(program, fc.array(word, { maxLength: 3 }), pick('&& || ; | &'))
    .map(([name, args, operator]) => `${[name, ...args].join(' ')} ${operator}`);
  const unique = (actions) => new Set(actions.map((action) => JSON.stringify(action)));
  let shortcuts = 0;
  const check = (text) => {
    const line = text.replace(/ \S+$/, '');
    const actions = plainActions(line, root);
    if (!actions) return;
    shortcuts++;
    expect(unique(actions)).toEqual(unique(analyzeCommand({ command: line, cwd: root, shell: 'bash' })));
  };
  fc.assert(fc.property(joined(command, ' ', 2), check), fuzzOptions(5000));
  expect(shortcuts).toBeGreaterThan(100);
});

test.each([
  'cd src && pnpm tsc --noEmit 2> /tmp/err',
  'npx vitest run test/a.test.ts > out.log 2>&1; git status',
  'python3 -m pytest -q 2>&1 | tail -20',
  "cd src && sed -n '1,200p' a.ts",
  'echo "a  b" c > notes.md',
])('%s takes the shortcut', (command) => {
  const whole = analyzeCommand({ command, cwd: root, shell: 'bash' });
  expect(new Set(plainActions(command, root))).toEqual(new Set(whole));
});
