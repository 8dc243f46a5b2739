import { expect, test } from 'vitest';
import { DenialBudget } from '../../../engine/run/denial-budget.js';
import { Journal } from '../../../state/journal.js';

function budgetOf(maxDeny) {
  const budget = new DenialBudget(new Journal(), 'gate');
  let calls = 0;
  const attempt = (input, time, call = `call-${++calls}`) => ({ call, input, subject: input, time });
  return { budget, attempt, spend: (...args) => budget.spend(attempt(...args), maxDeny) };
}

test('the call after maxDeny denials is released, and the gate stays open', () => {
  const { spend, budget, attempt } = budgetOf(3);
  expect([0, 1, 2, 3].map((time) => spend('a', time))).toEqual(['deny', 'deny', 'deny', 'release']);
  budget.passed(attempt('a', 4), true);
  expect(spend('b', 5)).toBe('open');
});

test('a batch of different inputs counts once, and each retry of one counts', () => {
  const { spend, budget } = budgetOf(6);
  for (let file = 0; file < 20; file++) spend(`file ${file}`, file * 50);
  expect(budget.state().count).toBe(1);
  spend('file 7', 1100);
  expect(budget.state().count).toBe(2);
});

test('a new input counts from two seconds after the last counted denial', () => {
  const { spend, budget } = budgetOf(6);
  const counts = [
    ['a', 0],
    ['b', 1999],
    ['c', 2000],
  ].map(([input, time]) => (spend(input, time), budget.state().count));
  expect(counts).toEqual([1, 1, 2]);
});

test('a second delivery keeps its verdict and is not counted, but an id reused much later is a new call', () => {
  const { spend } = budgetOf(1);
  expect([spend('a', 0, 'id'), spend('a', 10, 'id'), spend('a', 61_000, 'id')]).toEqual(['deny', 'deny', 'release']);
});

test('the count restarts when the gate is satisfied or passes what it denied, not on an unrelated pass', () => {
  const { spend, budget, attempt } = budgetOf(6);
  const countAfter = (subject, isSatisfied) => {
    spend('a', 0);
    budget.passed(attempt(subject, 0), isSatisfied);
    return budget.state().count;
  };
  expect([countAfter('other', false), countAfter('other', true), countAfter('a', false)]).toEqual([1, 0, 0]);
});
