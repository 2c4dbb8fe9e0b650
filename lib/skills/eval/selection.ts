/** What the value of a `selected_skill` expectation means. */

/** A skill's name without its plugin's. */
export function bareName(name: string): string {
  return name.replace(/^.*:/, "");
}

/** A case that expects another skill, or none, is one in which `skill` must not fire. */
export function mustFire(skill: string, expected: string | null): boolean {
  return expected !== null && bareName(expected) === skill;
}
