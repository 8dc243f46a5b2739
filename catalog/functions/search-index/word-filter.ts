// A Bloom filter of a file's words, as text with six bits to a character. It may claim a word that the file lacks,
// but never denies one that it has.

const BITS_PER_CHARACTER = 6;
const CHARACTERS_PER_WORD = 1.5;
const PROBES = 4;
// Keeps every character clear of the NUL that ends a cell.
const CHARACTER_BASE = 64;
const IS_LETTER = Array.from({ length: 256 }, (_, code) => /\w/.test(String.fromCharCode(code)));
const FNV = { start: 0x811c9dc5 | 0, prime: 0x01000193 };
const ESCAPE = /\\(?:u\{\w+\}|u\w{4}|x\w\w|[0-7]{1,3}|[^])/g;

function bitOf(hash: number, probe: number, characters: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b + probe * 0x3c6ef372);
  return Math.floor(((mixed >>> 0) / 2 ** 32) * characters * BITS_PER_CHARACTER);
}

/** A hash for each distinct match of `\w+`. Cutting the words out first takes several times as long. */
export function wordHashes(text: string): number[] {
  const hashes = new Set<number>();
  let hash = FNV.start;
  const bytes = Buffer.from(`${text} `);
  for (let i = 0; i < bytes.length; i++) {
    const code = bytes[i] as number;
    if (IS_LETTER[code]) hash = Math.imul(hash ^ code, FNV.prime);
    else if (hash !== FNV.start) {
      hashes.add(hash);
      hash = FNV.start;
    }
  }
  return [...hashes];
}

export function wordFilter(source: string): string {
  // The string "a\nfoo" holds the word foo, while a template's raw text holds nfoo.
  const hashes = wordHashes(source.includes('\\') ? `${source} ${source.replace(ESCAPE, ' ')}` : source);
  const filter = Buffer.alloc(Math.ceil(hashes.length * CHARACTERS_PER_WORD), CHARACTER_BASE);
  for (const hash of hashes) {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(hash, probe, filter.length);
      const place = Math.floor(bit / BITS_PER_CHARACTER);
      filter[place] = (filter[place] ?? 0) | (1 << (bit % BITS_PER_CHARACTER));
    }
  }
  return filter.toString('latin1');
}

export function mayHoldAll(filter: string, hashes: number[]): boolean {
  for (const hash of hashes) {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(hash, probe, filter.length);
      if (!(filter.charCodeAt(Math.floor(bit / BITS_PER_CHARACTER)) & (1 << (bit % BITS_PER_CHARACTER)))) return false;
    }
  }
  return true;
}
