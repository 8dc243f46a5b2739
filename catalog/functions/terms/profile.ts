import { isSelf, type CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { termOf, termsOf, type Terms } from './terms.js';
import { stemsOf } from './words.js';

/** All that a close comparison looks at. The lists are of stems. */
export interface Profile {
  found: CatalogFunction;
  terms: Terms;
  name: string[];
  /** What its names, parameters and comment say. */
  about: string[];
  /** In the names from outside, members and strings of its body. */
  used: Set<string>;
  /** The words of its name that its body bears out, as `image` in `loadImage`. A component is what its name says. */
  subject: string[];
  /** The last word of each type in its signature. */
  types: Set<number>;
  usesSelf: boolean;
}

export function profileOf(found: CatalogFunction): Profile {
  const { path, summary, parameters, tokens } = found;
  const name = [...new Set(stemsOf(ownName(found)))];
  const [used, types] = [new Set<string>(), new Set<number>()];
  for (const { kind, text } of tokens) {
    if (kind === 'type') types.add(termOf('word', stemsOf(text).at(-1) ?? ''));
    else if (kind === 'outer' || kind === 'member' || kind === 'string')
      for (const stem of stemsOf(text)) used.add(stem);
  }
  const isComponent = tokens.some(({ kind, text }) => text === '<>' && kind === 'syntax');
  return {
    found,
    terms: termsOf(found),
    name,
    about: [...new Set([...path, summary, ...parameters].flatMap(stemsOf))],
    used,
    subject: name.filter((stem) => isComponent || used.has(stem)),
    types,
    usesSelf: tokens.some(isSelf),
  };
}
