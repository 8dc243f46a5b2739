import { isSelf, type CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { callingOf, type Calling } from './signature.js';
import { termOf, termsOf, type Terms } from './terms.js';
import { fileTitle, stemsOf } from './words.js';

/** All that a close comparison looks at. Its lists and `used` hold stems, and its other sets terms. */
export interface Profile extends Calling {
  found: CatalogFunction;
  terms: Terms;
  name: string[];
  /** What its names, parameters and comment say. */
  about: string[];
  /** In the names from outside, members and strings of its body. */
  used: Set<string>;
  /** Every word that it has anywhere, its file's name included. */
  known: string[];
  /** The names from outside that it builds on, less the runtime's own. */
  needs: Set<number>;
  /** The members that it uses, less those of arrays, strings and the like. */
  members: Set<number>;
  literals: Set<number>;
  /** Whether it answers yes or no, if its result or its name tells. */
  isQuestion?: boolean;
  /** Its keywords and operators. */
  operators: Set<number>;
  /** The last word of each type in its signature. */
  types: Set<number>;
  usesSelf: boolean;
  isComponent: boolean;
}

/** These say how a function works, not what it does: a loop and `map` may do one job. */
const STANDARD_MEMBERS = new Set(
  [Array, String, Object, Map, Set, Math, Number, Promise].flatMap((each) => [
    ...Object.getOwnPropertyNames(each),
    ...Object.getOwnPropertyNames('prototype' in each ? each.prototype : {}),
  ]),
);
const isGlobal = (name: string): boolean => name in globalThis || /^(?:window|document|navigator)$/.test(name);

const asksQuestion = (name: string, result: string | undefined): boolean | undefined =>
  result ? /^(?:bool|\w+ is )/.test(result) : /^(?:is|has|can|should|are|supports)[A-Z_]/.test(name) || undefined;

export function profileOf(found: CatalogFunction): Profile {
  const { file, path, summary, parameters, tokens } = found;
  const about = [...new Set([...path, summary, ...parameters].flatMap(stemsOf))];
  const [used, known] = [new Set<string>(), new Set([...about, ...stemsOf(fileTitle(file))])];
  const [needs, members, literals] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const [operators, types] = [new Set<number>(), new Set<number>()];
  for (const token of tokens) {
    const { kind, text } = token;
    if (kind !== 'syntax' && kind !== 'number') for (const stem of stemsOf(text)) known.add(stem);
    if (kind === 'type') types.add(termOf('word', stemsOf(text).at(-1) ?? ''));
    else if (kind === 'syntax') operators.add(termOf('syntax', text));
    else if (kind !== 'local' && kind !== 'number') for (const stem of stemsOf(text)) used.add(stem);
    if (kind === 'outer' && text !== ownName(found) && !isSelf(token) && !isGlobal(text))
      needs.add(termOf('use', text));
    if (kind === 'member' && !STANDARD_MEMBERS.has(text)) members.add(termOf('use', text));
    if (kind === 'string' || kind === 'number') literals.add(termOf('use', text));
  }
  const calling = callingOf(found.signature);
  return {
    ...calling,
    found,
    terms: termsOf(found),
    name: [...new Set(stemsOf(ownName(found)))],
    about,
    used,
    known: [...known],
    needs,
    members,
    literals,
    isQuestion: asksQuestion(ownName(found), calling.result),
    operators,
    types,
    usesSelf: tokens.some(isSelf),
    isComponent: operators.has(termOf('syntax', '<>')),
  };
}
