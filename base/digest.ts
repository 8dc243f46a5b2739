/** A quick, short fingerprint that tells inputs apart. It is no defence against forgery, and spares loading node:crypto. */
export function digest(content: string | Uint8Array): string {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const words = new Uint32Array((bytes.length + 3) >>> 2);
  new Uint8Array(words.buffer).set(bytes);
  let low = bytes.length;
  let high = 0x9e3779b9;
  for (let i = 0; i < words.length; i++) {
    low = Math.imul(low ^ (words[i] as number), 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0xc2b2ae35) ^ (high >>> 13);
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}
