/** The flags and operands of git and gh, whose flags are too many to declare one by one. */

export interface Arguments {
  /** By name, with "" as the value of a switch. `-am x` gives `-a` and `-m`. */
  flags: Map<string, string>;
  operands: string[];
}

/** Tells flags from operands. `valued` are the flags that take a value. */
export function readArguments(args: readonly string[], valued: ReadonlySet<string>): Arguments {
  const flags = new Map<string, string>();
  const operands: string[] = [];
  const rest = args.values();
  for (const word of rest) {
    if (word === "--") operands.push(...rest);
    else if (word.startsWith("--")) {
      const [name = "", ...value] = word.split("=");
      flags.set(name, valued.has(word) ? rest.next().value ?? "" : value.join("="));
    } else if (/^-./.test(word)) {
      for (let at = 1; at < word.length; at++) {
        const name = `-${word[at]}`;
        flags.set(name, valued.has(name) ? word.slice(at + 1) || (rest.next().value ?? "") : "");
        if (valued.has(name)) break;
      }
    } else operands.push(word);
  }
  return { flags, operands };
}

/** Whether any of the flags, named with spaces between, was given. */
export function hasFlag({ flags }: Arguments, names: string): boolean {
  return names.split(" ").some((name) => flags.has(name));
}
