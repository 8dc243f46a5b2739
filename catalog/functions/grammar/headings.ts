import type { Declaration, Grammar, Node } from './grammar.js';

const COMMENT_MARKS = /^[ \t]*(?:\/\/[/!]?|\/\*+!?|#+|\*+(?!\/))? ?|[ \t]*\*+\/\s*$/gm;

/** The row of a node's last character. Some comments take their line end with them. */
export function lastRow({ endPosition, startPosition }: Node): number {
  return endPosition.column === 0 && endPosition.row > startPosition.row ? endPosition.row - 1 : endPosition.row;
}

/** Collects the comments and decorators that have lines of their own, for the declarations below them. */
export class Headings {
  private readonly byLastRow = new Map<number, Node>();

  constructor(
    private readonly grammar: Grammar,
    private readonly text: string,
  ) {}

  add(node: Node): void {
    const before = this.text.slice(node.startIndex - node.startPosition.column, node.startIndex);
    if (before.trim() === '') this.byLastRow.set(lastRow(node), node);
  }

  of(node: Node, name: Node): Pick<Declaration, 'head' | 'comment'> {
    let head = this.text.slice(node.startIndex, name.startIndex);
    const comments: string[] = [];
    for (let above: Node | undefined = node; (above = this.byLastRow.get(above.startPosition.row - 1));) {
      if (this.grammar.comments.includes(above.type)) comments.unshift(above.text.trimEnd());
      else head = `${above.text}\n${head}`;
    }
    return { head, comment: comments.join('\n').replace(COMMENT_MARKS, '').trim() };
  }
}
