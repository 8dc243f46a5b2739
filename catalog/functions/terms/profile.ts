import { isSelf, type CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { callingOf, type Calling } from './signature.js';
import { termOf, termsOf, type Terms } from './terms.js';
import { stemsOf } from './words.js';

/** All that a close comparison looks at. Its lists and `used` hold stems, and its other sets terms. */
export interface Profile extends Calling {
  found: CatalogFunction;
  terms: Terms;
  name: string[];
  /** What its names, parameters and comment say. */
  about: string[];
  /** In the names from outside, members and strings of its body. */
  used: Set<string>;
  /** The names from outside that it builds on. */
  needs: Set<number>;
  /** Its keywords and operators. */
  operators: Set<number>;
  /** The last word of each type in its signature. */
  types: Set<number>;
  usesSelf: boolean;
  isComponent: boolean;
}

export function profileOf(found: CatalogFunction): Profile {
  const { path, summary, parameters, tokens } = found;
  const used = new Set<string>();
  const [needs, operators, types] = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (const token of tokens) {
    const { kind, text } = token;
    if (kind === 'type') types.add(termOf('word', stemsOf(text).at(-1) ?? ''));
    else if (kind === 'syntax') operators.add(termOf('syntax', text));
    else if (kind !== 'local' && kind !== 'number') for (const stem of stemsOf(text)) used.add(stem);
    if (kind === 'outer' && text !== ownName(found) && !isSelf(token)) needs.add(termOf('use', text));
  }
  return {
    ...callingOf(found.signature),
    found,
    terms: termsOf(found),
    name: [...new Set(stemsOf(ownName(found)))],
    about: [...new Set([...path, summary, ...parameters].flatMap(stemsOf))],
    used,
    needs,
    operators,
    types,
    usesSelf: tokens.some(isSelf),
    isComponent: operators.has(termOf('syntax', '<>')),
  };
}
