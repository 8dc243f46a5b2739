import type { CommandRunInput, On } from 'claude-code';
import { expect, test } from 'claude-code/testing';
import type { Engine } from 'claude-code/testing';

const STORE = {
  question: 'Which store?',
  options: [{ label: 'MobX', description: 'As in the editor' }, { label: 'Redux' }],
};
const FORMATS = { question: 'Which formats?', options: ['glTF', 'OBJ', 'STL'], multiSelect: true };

type Settings = { surface?: 'terminal' | 'desktop'; isPlaced?: boolean; drop?: string };

/** Stands in for Claude Code beneath the mod, and records what the mod asks of it. */
async function openPanel($: Engine, on: On, { surface = 'terminal', isPlaced = true, drop }: Settings = {}) {
  const seen = { sent: [] as string[], toasts: [] as string[], isOpen: false, status: undefined as string | undefined };
  on('ui.open', () => {
    seen.isOpen = true;
    return { value: isPlaced ? { isPlaced } : { isPlaced, reason: 'narrow' } };
  });
  on('ui.close', () => {
    seen.isOpen = false;
    return { value: undefined };
  });
  on('ui.status', (_, { text }) => {
    seen.status = text;
    return { value: undefined };
  });
  on('ui.toast', (_, { text }) => {
    seen.toasts.push(text);
    return { value: undefined };
  });
  on('prompt.submit', (_, { text }) => {
    if (drop) return { drop };
    seen.sent.push(text);
    return { text };
  });
  const pane = await $.ui.mount({
    plugin: 'question-panel',
    component: 'Pane',
    requestId: 'questions',
    surface,
    props: {
      title: 'Questions',
      isFocused: true,
      bodyColumns: 50,
      placement: 'dock',
      scroll: { offset: 0, bodyRows: 30 },
      view: {},
    },
  });
  return {
    seen,
    ask: (...questions: unknown[]) => $.tool.call({ tool: 'mcp__question-panel__ask', questions }),
    run: (command: string) => $.command.run({ command } as CommandRunInput),
    pick: (id: number, label: string) => pane.press({ key: `${id}:option:${label}` }),
    type: (id: number, text: string, wipes = 0) => pane.input({ key: `${id}:other:${wipes}`, text, kind: 'change' }),
    done: () => pane.press({ key: 'done' }),
    fieldValue: async () => (await pane.find({ type: 'Input' }))?.props.value,
    heading: async () => (await pane.find({ type: 'Text' }))?.text,
  };
}

test('ask queues, opens the pane and returns before any answer', async ($, on) => {
  const panel = await openPanel($, on);
  expect((await panel.ask(STORE)).result).toContain('1 question waiting');
  expect((await panel.ask(FORMATS)).result).toContain('2 questions waiting');
  expect(await panel.heading()).toBe('Questions 0/2');
  expect(panel.seen).toEqual({ sent: [], toasts: [], isOpen: true, status: '0/2 answered, see /questions' });
});

for (const surface of ['terminal', 'desktop'] as const) {
  test(`Done is blocked until all are answered, then sends one message (${surface})`, async ($, on) => {
    const panel = await openPanel($, on, { surface });
    await panel.ask(STORE, FORMATS);
    await panel.pick(1, 'MobX');
    await panel.done();
    expect(await panel.heading()).toBe('Questions 1/2');
    expect(panel.seen).toMatchObject({ sent: [], toasts: ['1 question still to answer.'] });

    await panel.pick(2, 'OBJ');
    await panel.done();
    expect(panel.seen.sent).toEqual([
      '[question panel answer] Which store? = MobX\n[question panel answer] Which formats? = OBJ',
    ]);
    expect(panel.seen).toMatchObject({ isOpen: false, status: undefined });
    expect(await panel.heading()).toBe('No questions are waiting.');
  });
}

test('a single choice keeps the last pick', async ($, on) => {
  const panel = await openPanel($, on);
  await panel.ask(STORE);
  await panel.type(1, 'Zustand');
  await panel.pick(1, 'MobX');
  await panel.pick(1, 'Redux');
  await panel.done();
  expect(panel.seen.sent).toEqual(['[question panel answer] Which store? = Redux']);
});

test('a multiple choice toggles, keeps the order of the options and adds the "other" text', async ($, on) => {
  const panel = await openPanel($, on);
  await panel.ask(FORMATS);
  for (const label of ['STL', 'OBJ', 'glTF', 'OBJ']) await panel.pick(1, label);
  await panel.type(1, 'USD');
  await panel.done();
  expect(panel.seen.sent).toEqual(['[question panel answer] Which formats? = glTF, STL, USD']);
});

test('"other" text replaces a single choice, and blank text is no answer', async ($, on) => {
  const panel = await openPanel($, on);
  await panel.ask(STORE);
  await panel.type(1, '   ');
  expect(await panel.heading()).toBe('Questions 0/1');
  await panel.pick(1, 'MobX');
  await panel.type(1, ' 둘 다\nнет <b> ', 1);
  await panel.done();
  expect(panel.seen.sent).toEqual(['[question panel answer] Which store? = 둘 다 нет <b>']);
});

test('typing is not drawn back over the field, where it could undo a later key', async ($, on) => {
  const panel = await openPanel($, on);
  await panel.ask(STORE);
  await panel.type(1, 'Zust');
  expect(await panel.heading()).toBe('Questions 1/1');
  expect(await panel.fieldValue()).toBe('');
});

test('a question asked twice waits once and keeps its answer; a new one blocks Done again', async ($, on) => {
  const panel = await openPanel($, on);
  await panel.ask(STORE);
  await panel.pick(1, 'MobX');
  await panel.ask(STORE, FORMATS);
  await panel.done();
  expect(await panel.heading()).toBe('Questions 1/2');
  expect(panel.seen.sent).toEqual([]);
});

test('questions asked at the same time are all kept', async ($, on) => {
  const panel = await openPanel($, on);
  await Promise.all([panel.ask(STORE), panel.ask(FORMATS)]);
  expect(await panel.heading()).toBe('Questions 0/2');
});

test('answers that the client refuses are back in the pane', async ($, on) => {
  const panel = await openPanel($, on, { drop: 'Limit reached' });
  await panel.ask(STORE);
  await panel.pick(1, 'MobX');
  await panel.done();
  expect(await panel.heading()).toBe('Questions 1/1');
  expect(panel.seen.toasts[0]).toContain('Limit reached');
});

test('bad input names every problem and queues nothing', async ($, on) => {
  const panel = await openPanel($, on);
  const { deny } = await panel.ask(
    STORE,
    { question: ' ', options: ['a'] },
    { question: 'x'.repeat(501), options: ['a', 'a', { description: 'no label' }], multiSelect: 'yes' },
  );
  expect(deny?.split('\n- ').slice(1)).toEqual([
    'questions[1].question must be text that is not empty.',
    'questions[1].options must be a list of 2 to 9 items.',
    'questions[2].question has 501 characters; the limit is 500.',
    'questions[2].options[2].label must be text that is not empty.',
    'questions[2].options has "a" twice.',
    'questions[2].multiSelect must be true or false.',
  ]);
  expect((await panel.ask()).deny).toContain('questions must be a list of 1 to 20 items.');
  expect((await panel.ask(null)).deny).toContain('questions[0].question');
  expect(await panel.heading()).toBe('No questions are waiting.');
});

test('a full panel refuses more', async ($, on) => {
  const panel = await openPanel($, on);
  await panel.ask(...Array.from({ length: 20 }, (_, i) => ({ ...STORE, question: `Store ${i}?` })));
  expect((await panel.ask(FORMATS)).deny).toContain('the panel holds 20');
  expect(await panel.heading()).toBe('Questions 0/20');
});

test('the agent is told when the pane has no room', async ($, on) => {
  const panel = await openPanel($, on, { isPlaced: false });
  expect((await panel.ask(STORE)).result).toContain('/questions opens it');
});

test('/questions opens the pane, and /questions-clear empties it without a message', async ($, on) => {
  const panel = await openPanel($, on);
  expect((await panel.run('questions')).text).toBe('0 questions waiting.');
  expect(panel.seen.isOpen).toBe(true);
  await panel.ask(STORE, FORMATS);
  expect((await panel.run('questions-clear')).text).toContain('Dropped 2 questions');
  expect(await panel.heading()).toBe('No questions are waiting.');
  expect(panel.seen).toMatchObject({ sent: [], isOpen: false, status: undefined });
});
