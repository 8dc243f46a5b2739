// `file :: name`, as a sheet's DRY line and a card's Reuse line both write it.

export interface DryTarget {
  file: string;
  name: string;
}

// Only right after a name: further on, another function is part of a remark.
export const NEXT_DRY_TARGET = /(?<=:: ?\S{1,100})(?:[,;]| and) +(?=\S+\.\w+`? *::)/;
export const QUOTES = /[`*"\u2018\u2019\u201c\u201d]/g;

/** Undefined unless the value has the form `file :: name`. */
export function parseDryTarget(value: string): DryTarget | undefined {
  const [before = '', ...after] = value.replaceAll('\uff1a', ':').replace(QUOTES, '').split('::');
  const file = before
    .trim()
    .replace(/^\[[^\]]*\]\((.*)\)$/, '$1')
    .replace(/^'(.*)'$/, '$1')
    .replace(/(?::\d+(?:[:-]\d+)?|#L\d+(?:-L?\d+)?)$/, '');
  const name = /^'?(?:(?:export|async|function|const|def|func|fn) +)*([^\s'(),;<\u2013\u2014]+)/
    .exec(after.join('.').trim())?.[1]
    ?.replace(/[.:]$/, '');
  return file && name ? { file, name } : undefined;
}
