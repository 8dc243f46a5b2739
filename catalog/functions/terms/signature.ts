/** How a function is called, as far as its signature tells. */
export interface Calling {
  /** How many arguments it needs, and how many it takes. An unpacked object is one. */
  least: number;
  most: number;
  /** The type of its result, if that is written. */
  result?: string;
}

const RECEIVER = /^(?:&?(?:mut )?self|cls|this)\b/;
const OPTIONAL = /[?=]|^\*|\.\.\./;

/** It reads the brackets alone, so it serves every language. */
export function callingOf(signature: string): Calling {
  const text = signature.replace(/[=-]>/g, ':');
  const parameters = [''];
  let [depth, isOpen, end] = [0, false, 0];
  for (; end < text.length && !(isOpen && depth === 0); end++) {
    const character = text[end] as string;
    if (isOpen && depth === 1 && character === ',') parameters.push('');
    else if (isOpen && depth === 1 && character !== ')') parameters[parameters.length - 1] += character;
    isOpen ||= depth === 0 && character === '(';
    depth += Number('([{<'.includes(character)) - Number(')]}>'.includes(character));
  }
  const own = parameters.map((each) => each.trim()).filter((each) => each && !RECEIVER.test(each));
  const result = text.slice(end).replace(/^[\s:]+/, '') || undefined;
  return { least: own.filter((each) => !OPTIONAL.test(each)).length, most: own.length, result };
}
