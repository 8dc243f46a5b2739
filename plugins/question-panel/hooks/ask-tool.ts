import type { ToolSpec } from 'claude-code';
import type { Asked, Option } from '../types';

const MAX_OPTIONS = 9;
const MAX_CHARS = 500;
export const MAX_WAITING = 20;

export const ASK_TOOL: ToolSpec = {
  name: 'ask',
  title: 'Queue questions',
  isDeferred: false,
  description: [
    'Puts questions in a side pane and returns at once, so that you can keep working while the user decides.',
    'Use it for preferences and design choices that leave you other work to do. Do not guess the answer or poll for it.',
    'It arrives later as a message, one line a question: "[question panel answer] question = choice".',
    'The user can always type an answer of their own, so do not offer an "other" option.',
    'For an urgent confirmation, such as before a destructive step, or when nothing can go on without the answer,',
    'use the blocking AskUserQuestion tool instead.',
  ].join(' '),
  inputSchema: {
    type: 'object',
    required: ['questions'],
    properties: {
      questions: {
        type: 'array',
        minItems: 1,
        maxItems: MAX_WAITING,
        items: {
          type: 'object',
          required: ['question', 'options'],
          properties: {
            question: { type: 'string', description: 'A whole question that makes sense without the conversation.' },
            multiSelect: { type: 'boolean', description: 'True if several options may be picked. Default: false.' },
            options: {
              type: 'array',
              minItems: 2,
              maxItems: MAX_OPTIONS,
              items: {
                type: 'object',
                required: ['label'],
                properties: {
                  label: { type: 'string', description: 'A few words.' },
                  description: { type: 'string', description: 'What picking it would mean.' },
                },
              },
            },
          },
        },
      },
    },
  },
};

/** The answer message has one line a question, and the pane must not receive terminal escapes. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

/** Reads the tool's input, and names all that is wrong with it at once. */
export function readQuestions(input: unknown): { asked: Asked[]; problems: string[] } {
  const problems: string[] = [];

  function text(value: unknown, where: string): string {
    const line = typeof value === 'string' ? oneLine(value) : '';
    if (line === '') problems.push(`${where} must be text that is not empty.`);
    if (line.length > MAX_CHARS) problems.push(`${where} has ${line.length} characters; the limit is ${MAX_CHARS}.`);
    return line;
  }

  function list(value: unknown, where: string, fewest: number, most: number): unknown[] {
    if (Array.isArray(value) && value.length >= fewest && value.length <= most) return value;
    problems.push(`${where} must be a list of ${fewest} to ${most} items.`);
    return [];
  }

  function option(value: unknown, where: string): Option {
    if (typeof value === 'string') return { label: text(value, where) };
    const { label, description } = fieldsOf(value);
    return {
      label: text(label, `${where}.label`),
      ...(description ? { description: text(description, `${where}.description`) } : {}),
    };
  }

  function question(value: unknown, where: string): Asked {
    const fields = fieldsOf(value);
    const title = text(fields.question, `${where}.question`);
    const options = list(fields.options, `${where}.options`, 2, MAX_OPTIONS).map((item, i) =>
      option(item, `${where}.options[${i}]`),
    );
    const repeated = options.find(
      ({ label }, i) => label !== '' && options.findIndex((other) => other.label === label) < i,
    );
    if (repeated) problems.push(`${where}.options has "${repeated.label}" twice.`);
    if (typeof (fields.multiSelect ?? false) !== 'boolean')
      problems.push(`${where}.multiSelect must be true or false.`);
    return { question: title, options, multiSelect: fields.multiSelect === true };
  }

  const asked = list(fieldsOf(input).questions, 'questions', 1, MAX_WAITING).map((item, i) =>
    question(item, `questions[${i}]`),
  );
  return { asked, problems };
}
