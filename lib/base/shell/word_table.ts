/** A compact way to write down lists of programs and flags. */

/** The words of `text`. */
export function setOf(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** A table whose rows each give several names, separated by commas, the same words. */
export function tableOf(rows: Record<string, string>): ReadonlyMap<string, ReadonlySet<string>> {
  return new Map(
    Object.entries(rows).flatMap(([names, words]) =>
      names.split(", ").map((name) => [name, setOf(words)] as const)
    ),
  );
}
