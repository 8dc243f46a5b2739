/** Adds the lines that `lines` lacks, each before the line that follows it in `other`. */
function mergeInto(lines: string[], other: string[]): void {
  let place = lines.length;
  for (const line of other.toReversed()) {
    const known = lines.indexOf(line);
    if (known >= 0) place = known;
    else lines.splice(place, 0, line);
  }
}

/** Joins messages. A gate that ran for several groups of files opens each the same way, and those become one paragraph. */
export function joinParagraphs(messages: (string | undefined)[]): string | undefined {
  const byOpening = new Map<string | undefined, string[]>();
  for (const paragraph of messages.flatMap((message) => message?.split('\n\n') ?? [])) {
    const lines = paragraph.split('\n');
    const earlier = byOpening.get(lines[0]);
    if (earlier) mergeInto(earlier, lines);
    else byOpening.set(lines[0], lines);
  }
  return [...byOpening.values()].map((lines) => lines.join('\n')).join('\n\n') || undefined;
}
