import { parse, type SyntaxNode } from "unbash";
import { LONG_COMMAND_LENGTH } from "../limits.ts";

/** The parser reads the inside of a substitution once for each that is open around it. */
const MAX_OPEN_SUBSTITUTIONS = 16;

/** The syntax tree of a command, as far as it nests within reason. */
export function syntaxOf(command: string): SyntaxNode {
  if (command.length <= LONG_COMMAND_LENGTH) return parse(command);
  let open = 0;
  for (const { 0: mark, index } of command.matchAll(/[$<>]\(|\)/g)) {
    open = mark === ")" ? Math.max(open - 1, 0) : open + 1;
    if (open > MAX_OPEN_SUBSTITUTIONS) return parse(command.slice(0, index));
  }
  return parse(command);
}
