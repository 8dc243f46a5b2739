import { test } from 'vitest';
import { testGate } from '../../api/testing.js';
import commands from '../../gates/commands.js';

const under = (rule, ...lines) => lines.map((run) => ({ run, options: { rules: [rule] } }));

const MAIN = { run: 'git push origin main' };
const STASH = { run: 'git stash', except: ['git stash list', 'git stash show'] };
const PUSH = { run: 'git push', except: ['git push origin topic'] };
const PYTHON = { run: 'python', except: ['python -m pytest'] };
const RISKY = {
  run: ['git push', 'git commit', 'npm publish', 'kubectl apply', 'rsync', 'release.sh', 'npm run deploy'],
};

testGate(commands, {
  test,
  pass: [
    ...under(MAIN, 'git push origin main:topic', 'git push origin feature/main', 'git push fork HEAD:main'),
    ...under({ run: 'git push origin :main' }, 'git push origin main'),
    ...under(STASH, 'git -C src stash list --oneline', 'rtk git stash show -p | head'),
    ...under(PUSH, 'git push -u origin topic', 'git push origin HEAD:topic'),
    ...under(PYTHON, 'python3 -m pytest -q'),
    ...under(RISKY, 'git push -n', 'git push --dry', 'git commit --dry-run', 'npm publish --dry-run'),
    ...under(RISKY, 'kubectl apply -f a.yml --dry-run=client', 'rsync -avn a b'),
  ],
  deny: [
    ...under(MAIN, 'git push origin +HEAD:refs/heads/main', 'git push -u origin topic main', 'git push origin :main'),
    ...under(MAIN, 'git push --all origin', 'git push origin abc123:main', 'git push origin heads/main'),
    ...under(
      { run: 'git push --force origin main' },
      'git push origin +topic:main',
      'git push --forc origin HEAD:main',
    ),
    ...under(MAIN, 'git push origin "$(git rev-parse HEAD):main"'),
    ...under({ run: 'git push --delete' }, 'git push origin :topic'),
    ...under({ run: 'git commit --no-verify' }, 'git commit --no-verif -m x'),
    ...under(STASH, 'git stash -m list', 'git stash -- list', 'git stash list && git stash pop', 'git stash "$VERB"'),
    { ...under(STASH, 'git stash')[0], says: 'apart from `git stash list`, `git stash show`' },
    ...under(PUSH, 'git push origin topic main', 'git push origin topic:main', 'git push'),
    ...under(PYTHON, 'python -m http.server'),
    ...under(RISKY, 'git commit -n -m x', 'git commit -m --dry-run', 'git push -n --no-dry-run'),
    ...under(RISKY, 'kubectl apply --dry-run=none', 'npm publish --dry-run false', './release.sh --dry-run'),
    ...under(RISKY, 'npm run deploy --dry-run', 'git push --dry-run && git push'),
    ...under({ run: 'npm publish --dry-run' }, 'npm publish --dry-run'),
  ],
});
