/** The commands that follow a forge, as they are suggested. A skill's name needs no quotes. */

export function applyCommand(skill: string): string {
  return `compound forge apply --name ${skill} --outcome used --evidence "QUOTE"`;
}

export function verdictCommand(skill: string): string {
  return `compound forge verdict --name ${skill} --verdict WORKED --evidence "QUOTE"`;
}
