import type { Asked, Question, Queue } from '../types';
import { oneLine } from './ask-tool';

export const EMPTY: Queue = { nextId: 1, questions: [] };

/** A question that is already waiting isn't added again, and keeps what the user has picked. */
export function enqueue(queue: Queue, asked: Asked[]): Queue {
  let { nextId, questions } = queue;
  const wording = ({ question, options, multiSelect }: Asked): string =>
    JSON.stringify([question, options, multiSelect]);
  for (const item of asked) {
    if (questions.some((waiting) => wording(waiting) === wording(item))) continue;
    questions = [...questions, { ...item, id: nextId++, picked: [], other: '', wipes: 0 }];
  }
  return { nextId, questions };
}

export const revise = (queue: Queue, id: number, change: (question: Question) => Question): Queue => ({
  ...queue,
  questions: queue.questions.map((question) => (question.id === id ? change(question) : question)),
});

/** In a single choice, an option and the "other" text replace each other. */
export function pick(question: Question, label: string): Question {
  if (!question.multiSelect)
    return { ...question, picked: [label], other: '', wipes: question.wipes + (question.other ? 1 : 0) };
  const { picked } = question;
  return { ...question, picked: picked.includes(label) ? picked.filter((each) => each !== label) : [...picked, label] };
}

export function typeOther(question: Question, other: string): Question {
  const replacesPick = !question.multiSelect && oneLine(other) !== '';
  return { ...question, other, picked: replacesPick ? [] : question.picked };
}

function choices({ options, picked, other }: Question): string[] {
  const labels = options.map(({ label }) => label).filter((label) => picked.includes(label));
  return [...labels, oneLine(other)].filter((choice) => choice !== '');
}

export const isAnswered = (question: Question): boolean => choices(question).length > 0;

export const progress = (questions: Question[]): string => `${questions.filter(isAnswered).length}/${questions.length}`;

export const answerMessage = (questions: Question[]): string =>
  questions.map((each) => `[question panel answer] ${each.question} = ${choices(each).join(', ')}`).join('\n');
