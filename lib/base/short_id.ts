/**
 * A ten-digit id that depends only on `parts`. Ids are stored and typed, so the result must never
 * change. It is no cryptographic hash: those are asynchronous or slow to load.
 */
export function shortId(...parts: readonly string[]): string {
  const text = parts.join("\0");
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return fiveDigits(high) + fiveDigits(low ^ (high << 7));
}

function fiveDigits(state: number): string {
  return (Math.imul(state ^ (state >>> 16), 0xc2b2ae35) >>> 12).toString(16).padStart(5, "0");
}
