import { atom, read, update } from 'claude-code';
import type { EngineInterface, Register } from 'claude-code';
import type { Question, Queue } from '../types';
import { ASK_TOOL, MAX_WAITING, readQuestions } from './ask-tool';
import { drawCall, drawPane, refreshFields } from './pane';
import { answerMessage, EMPTY, enqueue, isAnswered, pick, progress, revise, typeOther } from './queue';

const PANE = { id: 'questions', title: 'Questions' };
const stored = atom({ plugin: 'question-panel', key: 'queue' } as const, EMPTY, { shape: 'v1' });

const count = ({ length }: Question[]): string => `${length} ${length === 1 ? 'question' : 'questions'}`;

/** The status line is all that shows of the queue while the pane is closed or the terminal too narrow for it. */
function showStatus($: EngineInterface, questions: Question[]): void {
  $.ui.status(questions.length > 0 ? `${progress(questions)} answered, see /questions` : undefined);
}

/** Returns the questions as they were and as they are now. They are kept with the conversation, so a resume brings them back. */
async function change(
  $: EngineInterface,
  edit: (queue: Queue) => Queue,
): Promise<{ before: Question[]; after: Question[] }> {
  let [before, after] = [EMPTY, EMPTY];
  await update($, stored, (queue) => (after = edit((before = queue))), { lasts: 'transcript' });
  showStatus($, after.questions);
  return { before: before.questions, after: after.questions };
}

async function deliver($: EngineInterface, questions: Question[]): Promise<void> {
  // `wait: false` reaches a working agent after its current tool call, not only at the end of its turn.
  const { drop } = await $.prompt
    .submit({ text: answerMessage(questions), asUser: true, wait: false })
    .catch((error: Error) => ({ drop: error.message }));
  if (drop === undefined) return;
  await change($, (queue) => ({ ...queue, questions: [...questions, ...queue.questions] }));
  $.ui.toast(`Your answers were not sent, and are back in /questions: ${drop}`);
}

async function sendAnswers($: EngineInterface): Promise<void> {
  // Checking and emptying are one step, so that a double click sends one message.
  const { before, after } = await change($, (queue) =>
    queue.questions.every(isAnswered) ? { ...queue, questions: [] } : queue,
  );
  if (after.length > 0) {
    $.ui.toast(`${count(after.filter((question) => !isAnswered(question)))} still to answer.`, { timeoutMs: 2000 });
  } else if (before.length > 0) {
    // Not awaited: a long tool call may hold the message back for longer than a press may last.
    void deliver($, before);
    await $.ui.close({ id: PANE.id });
  }
}

export const register: Register = (on) => {
  on('session.start', async ($, event, next) => {
    await $.tool.register(ASK_TOOL);
    await $.command.register({ name: 'questions', description: 'Open the question panel', immediate: true });
    await $.command.register({ name: 'questions-clear', description: 'Drop all waiting questions', immediate: true });
    showStatus($, (await read($, stored)).questions);
    return next(event);
  });

  // Served at tool.call, not tool.run: there a permission prompt would stop the work that this tool is meant to keep going.
  on('tool.call', { tool: 'mcp__question-panel__ask' }, async ($, event) => {
    const { asked, problems } = readQuestions(event);
    if (problems.length > 0) return { deny: ['Nothing was queued. Fix this and ask again:', ...problems].join('\n- ') };
    let fits = true;
    const { after } = await change($, (queue) => {
      const longer = enqueue(queue, asked);
      fits = longer.questions.length <= MAX_WAITING;
      return fits ? longer : queue;
    });
    if (!fits)
      return {
        deny: `Nothing was queued: the panel holds ${MAX_WAITING} questions and has ${after.length}. Wait for the answers.`,
      };
    const { isPlaced } = await $.ui.open(PANE);
    const hint = isPlaced ? '' : ' The pane is not showing, so tell the user that /questions opens it.';
    return { result: `Queued; ${count(after)} waiting. Go on with work that does not depend on the answers.${hint}` };
  });

  on('command.run', { command: 'questions' }, async ($) => {
    const { questions } = await read($, stored);
    refreshFields();
    await $.ui.open({ ...PANE, focus: true });
    return { text: `${count(questions)} waiting.` };
  });

  on('command.run', { command: 'questions-clear' }, async ($) => {
    const { before } = await change($, (queue) => ({ ...queue, questions: [] }));
    await $.ui.close({ id: PANE.id });
    return { text: `Dropped ${count(before)}. No answers will be sent.` };
  });

  // Left alone, the transcript shows the call's input as raw JSON.
  on('ui.render', { component: 'ToolUse', props: { tool: 'mcp__question-panel__ask' } }, ($, event, next) => {
    const { input, isErrored, isExpanded } = event.props;
    const { asked, problems } = readQuestions(input);
    return isErrored || isExpanded || problems.length > 0 ? next(event) : drawCall($.ui.resolve(event), asked);
  });

  let lastPlacement: string | undefined;
  on('ui.render', { component: 'Pane', requestId: 'questions' }, async ($, event) => {
    const { isFocused, placement } = event.props;
    if (!isFocused || placement !== lastPlacement) refreshFields();
    lastPlacement = placement;
    return drawPane($.ui.resolve(event), (await read($, stored)).questions, {
      onPick: (id, label) => change($, (queue) => revise(queue, id, (question) => pick(question, label))),
      onOther: (id, text) => change($, (queue) => revise(queue, id, (question) => typeOther(question, text))),
      onDone: () => sendAnswers($),
    });
  });
};
