import MarkdownIt from 'markdown-it';
import { beforeAll, expect, test } from 'vitest';
import { agentOf } from '../../../support/agent.js';
import { badIndex, changeProject, put, REWRITE } from '../../../support/changes.js';

const NAME = 'db/a,b:%0A\n::error::<img src=x>[l](u)|`*_@all_\u001b[31m.sql';
const LINE = 'CREATE INDEX </code><script>x</script> [l](http://example.com) @all #12 100%';
let project;
const printed = (format) => project.cli(['verify', '--format', format]).stdout;

beforeAll(() => {
  project = changeProject();
  project.write({ [NAME]: `\n${LINE}\n` });
});

test('text holds no control character', () => {
  expect(printed('text')).toBe(
    `error ${NAME.replace('\n', '\\n').replace('\u001b', '\\u001b')}:2 (content)\n  This line is not allowed: ${LINE}\n  Add CONCURRENTLY.\n\n1 error in the uncommitted changes: 1 file checked.\n`,
  );
});

test('json gives names and lines as they are', () => {
  const message = `This line is not allowed: ${LINE}\nAdd CONCURRENTLY.`;
  expect(JSON.parse(printed('json')).findings).toEqual([
    { gate: 'content', level: 'error', file: NAME, line: 2, message },
  ]);
});

test('github gets one command for a finding', () => {
  const commands = printed('github').match(/^\s*::.*/gm);
  expect(commands).toEqual([
    expect.stringMatching(/^::error file=db\/a%2Cb%3A%250A[^:,]+,line=2,title=preflight content::.*100%25%0AAdd/),
  ]);
});

test('sarif has the rule, an encoded place and no link', () => {
  const [{ tool, results }] = JSON.parse(printed('sarif')).runs;
  const [{ ruleIndex, level, message, locations }] = results;
  const { artifactLocation, region } = locations[0].physicalLocation;
  expect([tool.driver.rules[ruleIndex].id, level, region.startLine]).toEqual(['content', 'error', 2]);
  expect([decodeURIComponent(artifactLocation.uri), artifactLocation.uri]).toEqual([
    NAME,
    expect.not.stringMatching(/[\s:<[]/),
  ]);
  expect(message.text).toContain('\\[l\\](');
});

test('markdown renders to no tag but its own, and mentions nobody', () => {
  const html = new MarkdownIt({ html: true }).render(printed('markdown'));
  expect(new Set(html.match(/(?<=<)\w+/g))).toEqual(new Set(['h2', 'h3', 'p', 'ul', 'li', 'code', 'br']));
  expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/@|#12|http/);
  expect(html).toContain('&lt;script&gt;x&lt;/script&gt;');
});

test('markdown adds what the agents behind the change read and claimed', () => {
  const gates = { 'preflight-sheet': { allowNone: true }, reuse: {}, 'required-reads': { files: ['docs/rules.md'] } };
  const project = changeProject({ config: { gates, maxDeny: 1, backgroundIndex: false } });
  const [writer, scripter, bystander] = [agentOf(project), agentOf(project, 'codex'), agentOf(project)];
  writer.comply(
    'DRY: src/math.ts :: calculateSceneBounds\nDRY: src/geometry.ts :: distanceToSegment\nCARD: none - it fits no <b>card</b>\nUI: none\n',
  );
  writer.write('src/wall.ts', `// Not distanceToSegment.\n${REWRITE}export const top = calculateSceneBounds([1]);\n`);
  writer.edit(writer.sheet, 'UI: none', 'UI: none\nNEW: pointSegmentDistance - it must not import the geometry');
  expect([scripter.write('src/b.ts').denied, scripter.ask({ kind: 'write', path: 'src/b.ts' }).denied]).toEqual([
    true,
    false,
  ]);
  scripter.run(put('db/a.sql', badIndex('a')));
  scripter.stop();
  bystander.read('src/a.ts');
  const summary = project.cli(['verify', '--format', 'markdown']).stdout;
  for (const text of [
    '2 agent sessions',
    'calculateSceneBounds</code> (used in the diff)',
    'distanceToSegment</code> (**not used** in the diff)',
    'CARD: none - it fits no &lt;b&gt;card',
    'NEW: <code>pointSegmentDistance</code> - it must not import the geometry',
    '<code>required-reads</code> was released',
    '- <code>docs/rules.md</code>',
  ])
    expect(summary).toContain(text);
  expect(summary).not.toContain('src/a.ts');
});
