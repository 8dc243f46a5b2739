import { test } from 'vitest';
import { testGate } from '../../api/testing.js';
import readOnly from '../../gates/read-only.js';
import { scratchFolder } from '../support/files.js';

process.env.HOME = scratchFolder();
const OUTSIDE = scratchFolder();
const only = (...paths) => ({ options: { paths } });

testGate(readOnly, {
  test,
  files: { 'src/ui/a.ts': 'a\n', 'notes/a.md': 'a\n' },
  pass: [
    { read: 'src/ui/a.ts' },
    { run: 'grep -r a src 2>/dev/null | head; echo done >&2' },
    { tool: 'WebSearch' },
    ...[
      'echo "${PORT:=3000}" ${A-x}; cd "${DIR:-.}" && ls',
      'npm test && cd missing; pwd',
      'git fetch && pushd src; git log; x=$(date) && y=1 || y=2; echo $y',
      'git checkout -q -b topic HEAD; git switch --create topic; git checkout --detach',
      'git reset; git reset --soft HEAD~1; git reset -q -- src; git restore --stag .',
      'git stash drop; git pull --dry-run; git rebase --quit',
    ].map((run) => ({ run })),
    { run: 'git stash list; git merge-base main HEAD; git log -3; npm test' },
    { ...only('**', '!notes/**'), write: 'notes/b.md' },
    { ...only('**', '!notes/**'), run: 'rm -r notes' },
    { ...only('**', `!${OUTSIDE}/**`), write: `${OUTSIDE}/a.txt` },
    { ...only('src/**'), write: '/src/a.ts' },
    { ...only('src/**'), run: 'echo x > "$OUT"' },
    { ...only('~/.ssh'), write: '~/.sshrc' },
  ],
  deny: [
    { write: 'README.md', says: ['README.md', 'Describe the change'], reason: 'deny-read-only' },
    { write: `${OUTSIDE}/a.txt` },
    { delete: 'notes/a.md', options: { instead: '먼저 물어보세요' }, says: '먼저 물어보세요' },
    { run: "sed -i 's/a/b/' src/ui/a.ts", says: 'src/ui/a.ts' },
    { run: 'mkdir build' },
    { run: 'echo x > "$OUT"', says: 'writes to files' },
    ...['git reset --hard', 'git -C src stash', 'git checkout main', 'git pull', 'svn up'].map((run) => ({ run })),
    ...[
      'git checkout -b topic origin/main',
      'git switch -c topic v1',
      'git switch -',
      'git checkout -f',
      'git reset --har',
      'git reset --keep HEAD~1',
      'git restore --stage --work src',
      'git fetch && cd src; touch a',
      'cd "$DIR" && rm a',
    ].map((run) => ({ run })),
    { run: 'touch a b c d e f g', says: 'and 2 more' },
    { ...only('**', '!notes/**'), write: `${OUTSIDE}/notes/a.md` },
    { ...only('src/**/*.ts'), run: 'rm -r src/ui', says: 'src/**/*.ts' },
    { ...only('~/.ssh'), write: '~/.ssh/config' },
    { ...only('~/.ssh/**'), run: 'rm -r ~/.ssh' },
    { ...only(`${OUTSIDE}/*.txt`), write: `${OUTSIDE}/b.txt` },
  ],
});
