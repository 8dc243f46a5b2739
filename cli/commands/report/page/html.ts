import { plain } from '../../../output/terminal.js';

/** Markup that we wrote. Everything else that goes into a page is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return plain(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Html =>
  new Html(parts.map((part, index) => part.replace(/\n\s+/g, '\n') + render(values[index])).join(''));

/** A title that starts with `>` is that of a column of numbers. */
export function htmlTable(label: string, titles: string[], rows: Content[][]): Html {
  const kind = (column: number): Html => new Html(titles[column]?.startsWith('>') ? ' class="number"' : '');
  return html`<div class="scroll" role="group" aria-label="${label}" tabindex="0">
    <table>
      <thead>
        <tr>
          ${titles.map((title, column) => html`<th scope="col" ${kind(column)}>${title.replace('>', '')}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell, column) => html`<td${kind(column)}>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** A length for an SVG attribute. The page's policy forbids style attributes. */
export const share = (part: number, whole: number): string => `${Number(((100 * part) / (whole || 1)).toFixed(2))}%`;

export const swatch = (colour: string): Html => html`<span class="swatch ${colour}" aria-hidden="true"></span>`;
