/**
 * For each new theme, the id of the earlier theme that it continues, if any. A theme continues one
 * with which it shares half of the smaller's prompts. Each id goes to one theme only: the largest
 * part of one that split, and one that merged takes the id of its largest part.
 */
export function carryIds(
  earlier: readonly { id: string; prompts: readonly string[] }[],
  themes: readonly { prompts: readonly string[] }[],
): (string | undefined)[] {
  const placeOfPrompt = new Map<string, number>();
  themes.forEach(({ prompts }, place) => prompts.forEach((id) => placeOfPrompt.set(id, place)));

  const overlaps = earlier.flatMap(({ id, prompts }) =>
    [...Map.groupBy(prompts, (prompt) => placeOfPrompt.get(prompt))].flatMap(([place, shared]) => {
      if (place === undefined) return [];
      const smaller = Math.min(prompts.length, themes[place]!.prompts.length);
      return shared.length * 2 >= smaller ? { id, place, shared: shared.length } : [];
    })
  );

  const ids: (string | undefined)[] = themes.map(() => undefined);
  const taken = new Set<string>();
  for (const { id, place } of overlaps.sort((a, b) => b.shared - a.shared)) {
    if (taken.has(id) || ids[place] !== undefined) continue;
    ids[place] = id;
    taken.add(id);
  }
  return ids;
}
