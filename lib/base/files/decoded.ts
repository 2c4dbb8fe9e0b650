/** The text of a file as any editor or shell may have saved it. Undefined if it is not text. */
export function decoded(bytes: Uint8Array): string | undefined {
  const mark = `${bytes[0]},${bytes[1]}`;
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

/** The first line that keeps `bytes` from being text in UTF-8. */
export function undecodableLine(bytes: Uint8Array): number {
  const lines = new TextDecoder().decode(bytes).split("\n");
  return Math.max(lines.findIndex((line) => line.includes("\uFFFD") || line.includes("\0")), 0) + 1;
}
