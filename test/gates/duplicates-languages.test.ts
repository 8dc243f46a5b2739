import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import { mayAddFunction } from '../../catalog/functions/changes/adds-function.js';
import '../../catalog/functions/parser.lazy.js';
import duplicates from '../../gates/duplicates.js';
import { agentOf } from '../support/agent.js';
import { createProject } from '../support/project.js';

// The parser is imported above so that loading it, which is slow unbundled, isn't spent from the first case's time.

const SCRIPT = `function total(items) {
  let sum = 0;
  for (const it of items) {
    if (it.qty > 0) sum += it.price * it.qty;
  }
  return Math.round(sum * 120) / 100;
}
`;
const ORIGINALS = {
  py: `def total(items):
    """Adds up an order."""
    sum = 0
    for it in items:
        if it.qty > 0:
            sum += it.price * it.qty
    return round(sum * 120) / 100
`,
  go: `package shop

// Adds up an order.
func total(items []Item) float64 {
	sum := 0.0
	for _, it := range items {
		if it.Qty > 0 {
			sum += it.Price * it.Qty
		}
	}
	return math.Round(sum*120) / 100
}
`,
  rs: `/// Adds up an order.
pub fn total(items: &[Item]) -> f64 {
    let mut sum = 0.0;
    for it in items {
        if it.qty > 0.0 {
            sum += it.price * it.qty;
        }
    }
    (sum * 120.0).round() / 100.0
}
`,
  java: `class Orders {
  /** Adds up an order. */
  public static double total(List<Item> items) {
    double sum = 0;
    for (Item it : items) {
      if (it.qty > 0) sum += it.price * it.qty;
    }
    return Math.round(sum * 120) / 100;
  }
}
`,
  vue: `<template><p /></template>\n<script setup>\n${SCRIPT}</script>\n`,
  svelte: `<script>\n${SCRIPT}</script>\n<p></p>\n`,
  astro: `---\n${SCRIPT}---\n<p></p>\n`,
};
const NEW_NAMES = { total: 'bill', items: 'rows', it: 'row', sum: 'acc', Orders: 'Cart', Adds: 'Sums' };
const copyOf = (text) => text.replace(/\w+/g, (word) => NEW_NAMES[word] ?? word);
const files = Object.fromEntries(Object.entries(ORIGINALS).map(([ending, text]) => [`src/orders.${ending}`, text]));
const SHELL = `total() {\n${'  printf "%s" "$1" | sort -u | head -n 1 && echo done\n'.repeat(4)}}\n`;

describe.each(Object.entries(ORIGINALS))('.%s', (ending, original) => {
  const [home, copy] = [`src/orders.${ending}`, copyOf(original)];
  const write = (content) => ({ write: { path: `src/cart.${ending}`, content } });
  testGate(duplicates, {
    test,
    files: { [home]: original },
    warn: [{ name: 'a renamed copy, with CRLF', ...write(copy.replaceAll('\n', '\r\n')), says: `total in ${home}:` }],
    pass: [
      { name: 'another body', ...write(copy.replace('> 0', '< 0')) },
      { name: 'a half-written file', ...write(copy.replace('bill(', 'bill((')) },
      ...(original.includes('Item') ? [{ name: 'other types', ...write(copy.replaceAll('Item', 'Refund')) }] : []),
    ],
  });

  test('a write that adds no function is told by its text', () => {
    const calls = original.replace(/^.*sum \+=.*\n/m, '$&$&$&            report(sum, "a line of the order")\n');
    expect(mayAddFunction(home, original, calls)).toBe(false);
  });
});

testGate(duplicates, {
  test,
  files: { 'src/orders.vue': ORIGINALS.vue, 'src/a.sh': SHELL },
  warn: [
    { name: "a script that copies a component's", write: { path: 'src/a.js', content: SCRIPT }, says: 'orders.vue' },
  ],
  pass: [{ name: 'a shell script', write: { path: 'src/b.sh', content: SHELL } }],
});

test('the built hook and `find` load each grammar', () => {
  const project = createProject({ config: { version: 1, gates: { duplicates: { mode: 'deny' } } }, files, git: true });
  const { reason } = agentOf(project).write('src/cart.py', copyOf(ORIGINALS.py));
  expect(reason).toContain('total in src/orders.py:1');
  const { stdout } = project.cli(['find', 'total']);
  for (const file of Object.keys(files)) expect(stdout).toContain(`DRY: ${file} :: `);
});
