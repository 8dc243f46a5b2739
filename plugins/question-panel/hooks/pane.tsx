import type { ElementTable, RenderElement } from 'claude-code';
import type { Asked, Option, Question } from '../types';
import { isAnswered, progress } from './queue';

export type Handlers = {
  onPick: (id: number, label: string) => Promise<unknown>;
  onOther: (id: number, text: string) => Promise<unknown>;
  onDone: () => Promise<unknown>;
};

// Drawing a field with the text just typed would overwrite any key pressed since. So while the user may be typing,
// each field is drawn with the text that it started with, and Claude Code shows the typing over that.
const startingTexts = new Map<string, string>();

/** For when nobody is typing, or the fields are about to be built anew. */
export const refreshFields = (): void => startingTexts.clear();

function drawOption(
  { Box, Button, Text }: ElementTable,
  question: Question,
  option: Option,
  { onPick }: Handlers,
): RenderElement {
  const isPicked = question.picked.includes(option.label);
  const [off, on] = question.multiSelect ? ['[ ]', '[x]'] : ['( )', '(•)'];
  return (
    <Box flexDirection="column">
      <Button
        key={`${question.id}:option:${option.label}`}
        plain
        label={`${isPicked ? on : off} ${option.label}`}
        onPress={() => onPick(question.id, option.label)}
      />
      {option.description && (
        <Box paddingLeft={4}>
          <Text dimColor>{option.description}</Text>
        </Box>
      )}
    </Box>
  );
}

function drawQuestion(elements: ElementTable, question: Question, number: number, handlers: Handlers): RenderElement {
  const { Box, Input, Text } = elements;
  const key = `${question.id}:other:${question.wipes}`;
  if (!startingTexts.has(key)) startingTexts.set(key, question.other);
  const onText = (text: string): void => void handlers.onOther(question.id, text);
  return (
    <Box flexDirection="column">
      <Text>
        <Text bold>{`${number}. ${question.question}`}</Text>
        {question.multiSelect && <Text dimColor> (pick any)</Text>}
        {isAnswered(question) && <Text color="success"> ✓</Text>}
      </Text>
      <Box flexDirection="column" paddingLeft={3}>
        {question.options.map((option) => drawOption(elements, question, option, handlers))}
        <Input
          key={key}
          label="Other"
          placeholder="type your own answer"
          submitLabel="keep"
          value={startingTexts.get(key)}
          onInput={onText}
          onSubmit={onText}
        />
      </Box>
    </Box>
  );
}

export function drawPane(elements: ElementTable, questions: Question[], handlers: Handlers): RenderElement {
  const { Box, Button, Text } = elements;
  if (questions.length === 0) return <Text dimColor>No questions are waiting.</Text>;
  const isReady = questions.every(isAnswered);
  return (
    <Box flexDirection="column" gap={1} paddingX={1}>
      <Text>
        <Text bold>Questions</Text> <Text color={isReady ? 'success' : 'warning'}>{progress(questions)}</Text>
      </Text>
      {questions.map((question, index) => drawQuestion(elements, question, index + 1, handlers))}
      <Box gap={1}>
        <Button
          key="done"
          label="Done"
          variant={isReady ? 'primary' : 'secondary'}
          dimColor={!isReady}
          onPress={handlers.onDone}
        />
        <Text dimColor>{isReady ? 'sends your answers' : 'answer every question first'}</Text>
      </Box>
    </Box>
  );
}

export function drawCall({ Box, Text }: ElementTable, asked: Asked[]): RenderElement {
  return (
    <Box flexDirection="column">
      <Text>
        <Text color="success">●</Text> <Text bold>Asked in the question panel</Text>
      </Text>
      <Box flexDirection="column" paddingLeft={2}>
        {asked.map(({ question }) => (
          <Text>{question}</Text>
        ))}
      </Box>
    </Box>
  );
}
