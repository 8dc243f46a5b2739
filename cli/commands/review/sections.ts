import { markdownHeadings, titleKey, type Heading } from '../../../base/markdown/headings.js';
import { nearNames } from '../../../base/near-names.js';
import { clip } from '../../../base/text.js';

const MAX_NAME_LENGTH = 120;

export type Finding =
  | { kind: 'missing'; section: string; near?: string }
  | { kind: 'duplicate'; section: string; line: number; firstLine: number }
  | { kind: 'empty'; section: string; line: number };

interface Section extends Heading {
  parent: Section | undefined;
  /** It, or a section inside it, has a body. */
  filled: boolean;
}

/** Commas separate the names of `--require`, so those in a heading don't count. */
const exactKey = (name: string): string => titleKey(name.replace(/^#+\s+/, '').replace(/[,，]\s*/g, ' '));

/** "2.1 Risks" and "⚠ Risks" are the section "Risks". */
const bareKey = (name: string): string =>
  exactKey(name).replace(/^[\p{Extended_Pictographic}\s]*(?:\d+(?:\.\d+)+\.? |\d+[.)] ?)?(?=.)/u, '');

function outline(text: string): Section[] {
  let parent: Section | undefined;
  return markdownHeadings(text).map((heading) => {
    while (parent && parent.level >= heading.level) parent = parent.parent;
    const section: Section = { ...heading, parent, filled: false };
    for (let holder: Section | undefined = section; heading.hasBody && holder; holder = holder.parent)
      holder.filled = true;
    return (parent = section);
  });
}

/** Missing sections in the order required, then duplicate and empty ones in the document's order. */
export function reviewSections(text: string, required: string[]): Finding[] {
  const sections = outline(text).map((section) => ({
    ...section,
    exact: exactKey(section.text),
    bare: bareKey(section.text),
  }));
  const wanted = new Map(required.map((name) => [exactKey(name), name]));
  const present = new Set(sections.flatMap(({ exact, bare }) => [exact, bare]));
  const unasked = sections.filter(({ exact, bare }) => !wanted.has(exact) && !wanted.has(bare));
  const spare = new Map(unasked.map((each) => [each.bare, each.text]));

  const findings: Finding[] = [...wanted]
    .filter(([key]) => !present.has(key))
    .map(([key, section]) => {
      const near = spare.get(nearNames(key, spare.keys(), 1)[0] ?? key);
      return { kind: 'missing', section, ...(near && { near: clip(near, MAX_NAME_LENGTH) }) };
    });
  const firstLines = new Map<string, number>();
  for (const { text: title, line, parent, filled, exact, bare } of sections) {
    const section = clip(title, MAX_NAME_LENGTH);
    // A required section is one of its kind. Any other may recur under another parent, as in a changelog.
    const key = [exact, bare].find((name) => wanted.has(name)) ?? `${parent?.line ?? 0}\n${exact}`;
    const firstLine = firstLines.get(key);
    if (firstLine) findings.push({ kind: 'duplicate', section, line, firstLine });
    else firstLines.set(key, line);
    if (!filled) findings.push({ kind: 'empty', section, line });
  }
  return findings;
}
