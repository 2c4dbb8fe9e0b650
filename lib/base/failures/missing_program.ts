/** How zsh, bash, dash and `env` say that they found no such program. */
const NOT_FOUND = [
  /command not found: (\S+)$/,
  /: (\S+): (?:command )?not found$/,
  /^(\S+): command not found$/,
  /^(?:\S*\/)?env: ['‘]?([^\s'’/]+)['’]?: No such file/,
];

/** The program that a line reports as not found. */
export function missingProgram(line: string): string | undefined {
  if (!line.includes("not found") && !line.includes("env: ")) return undefined;
  return NOT_FOUND.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
}
