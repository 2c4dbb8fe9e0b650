import { forEachChild, type SyntaxNode } from "unbash";
import { LONG_COMMAND_LENGTH } from "../limits.ts";
import { syntaxOf } from "./syntax.ts";

const LONG_WORD = 200;

/** A long command without the bulk of its scripts, messages and here-documents. It still parses. */
export function condenseCommand(command: string): string {
  if (command.length <= LONG_COMMAND_LENGTH) return command;
  const bulky: SyntaxNode[] = [];
  const waiting: SyntaxNode[] = [syntaxOf(command)];
  for (let node; (node = waiting.pop()) !== undefined;) {
    if (node.type !== "Word" && node.type !== "HereDocBody") {
      forEachChild(node, (child) => waiting.push(child));
    } else if (node.end - node.pos > LONG_WORD) bulky.push(node);
  }
  let condensed = "";
  let position = 0;
  for (const node of bulky.sort((a, b) => a.pos - b.pos)) {
    condensed += command.slice(position, node.pos) + (node.type === "Word" ? "…" : "…\n");
    position = node.end;
  }
  return condensed + command.slice(position);
}
