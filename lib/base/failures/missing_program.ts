/** How zsh, bash, dash, `env`, PowerShell and cmd say that they found no such program. */
const NOT_FOUND = [
  /command not found: (\S+)$/,
  /: (\S+): (?:command )?not found$/,
  /^(\S+): command not found$/,
  /^(?:\S*\/)?env: ['‘]?([^\s'’/]+)['’]?: No such file/,
  /'([^\s']+)' is not recognized as /,
];

/** The program that a line reports as not found. */
export function missingProgram(line: string): string | undefined {
  if (!/not found|env: |not recognized/.test(line)) return undefined;
  return NOT_FOUND.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
}
