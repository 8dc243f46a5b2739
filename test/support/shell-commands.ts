import fc from 'fast-check';

// Generates command lines that are safe to run: every path is relative and stays in the scratch folder.

const oneOf = (...items) => fc.constantFrom(...items);
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const fill = (parts, templates) =>
  fc.tuple(oneOf(...templates), ...parts).map(([template, ...values]) => template(...values));

export const TREE = Object.fromEntries(
  ['a.txt', 'b.txt', 'my file.txt', 'src/a.txt', 'src/b.txt', 'src/c.md', 'src/deep/d.md', 'docs/e.md'].map((name) => [
    name,
    `one of ${name}\ntwo of ${name}\n`,
  ]),
);

const file = oneOf(
  'a.txt',
  'b.txt',
  'new.txt',
  './src/a.txt',
  'src/new.txt',
  '"my file.txt"',
  'my\\ file.txt',
  "src/'c'.md",
  'src/../b.txt',
  '"$f"',
  '${f%.txt}.bak',
);
const files = fc.oneof(
  file,
  oneOf('*.txt', 'src/*.md', 'src/{a,b}.txt', 'src/?.txt', '*/*.md', '$list', '$(echo a.txt)', '$(cat names)'),
);
const folder = oneOf('src', 'src/deep', 'docs', 'made', 'docs/');
const text = oneOf('hello', '"a > b"', "'git commit'", '"$f"', 'a\\;b', '-n x');

const fileCommand = fill(
  [file, file, files, folder, text],
  [
    (a, _, __, ___, t) => `echo ${t} > ${a}`,
    (a, _, __, ___, t) => `printf '%s\\n' ${t} >> ${a}`,
    (a, b, _, __, t) => `echo ${t} | tee ${a} ${b} >/dev/null`,
    (a) => `{ cat > ${a} <<E\nrm b.txt $f\nE\n}`,
    (a) => `ls 2> ${a} >&2`,
    (a, b) => `cp ${a} ${b}`,
    (a, b) => `mv ${a} ${b}`,
    (a, b) => `cat ${a} > ${b}`,
    (a, b) => `sort -r -o ${a} ${b}`,
    (a) => `truncate -s 0 ${a}`,
    (a) => `cat ${a}`,
    (a) => `head -n 1 ${a}`,
    (a) => `nl ${a} | tail -1`,
    (_, __, many) => `sed -i.orig 's/one/1/g' ${many}`,
    (_, __, many) => `rm -f ${many}`,
    (_, __, many) => `touch ${many}`,
    (_, __, many) => `echo ${many} | xargs rm -f`,
    (_, __, many, d) => `cp ${many} ${d}`,
    (_, __, many, d) => `mv -t ${d} ${many}`,
    (_, __, ___, d) => `mkdir -p ${d}`,
    (_, __, ___, d) => `rm -r ${d}`,
    (_, __, ___, d) => `cp -r docs ${d}`,
    (_, __, ___, d) => `mv ${d} moved`,
    (_, __, ___, d) => `cd ${d}`,
    (_, __, ___, d) => `find ${d} -name '*.md' -exec sed -i 1d {} +`,
    (_, __, ___, d) => `grep -rl two ${d} | xargs -r -I{} cp {} {}.copy`,
    (a) => `f=${a}`,
  ],
);

const programCommand = oneOf(
  'git commit -m x',
  'git -C . commit',
  'svn ci',
  'pip3 install x',
  'python3 -m pip install x',
  'env A=1 git commit',
  'timeout 5 pip3 -q install x',
  'echo commit | xargs git',
  '$vcs commit',
  'git status',
  'git add commit',
  'echo git commit',
  'pip3 list',
  'true',
  'false',
  'grep -q one a.txt',
);

const { line } = fc.letrec((tie) => ({
  line: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    fc.oneof({ arbitrary: fileCommand, weight: 3 }, { arbitrary: programCommand, weight: 1 }),
    {
      weight: 4,
      arbitrary: fill(
        [tie('line'), tie('line'), files],
        [
          (a, b) => `${a}; ${b}`,
          (a, b) => `${a}\n${b}`,
          (a, b) => `${a} && ${b}`,
          (a, b) => `${a} || ${b}`,
          (a, b) => `( ${a} ); ${b}`,
          (a, b) => `{ ${a}; } | cat; ${b}`,
          (a, b) => `if ${a}; then ${b}; fi`,
          (a, b) => `if [ -f new.txt ]; then ${a}; else ${b}; fi`,
          (a, b) => `case $f in a*) ${a};; *) ${b};; esac`,
          (a, _, many) => `for f in ${many}; do ${a}; done`,
          (a) => `out=$( ${a} )`,
          (a) => `bash -c ${quote(a)}`,
          (a) => `eval ${quote(a)}`,
          (a) => `job${a.length}() { ${a}; }; job${a.length}`,
        ],
      ),
    },
  ),
}));

export const commandLines = line.map((body) => `export f=a.txt list='a.txt src/b.txt' vcs=git\n${body}`);
