/** A recorded call in few characters, with all that is needed to make it again. */

import { onlyInspects } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { programOf } from "../../base/shell/part.ts";
import { READERS } from "../../base/shell/programs.ts";
import { oneLine, shorten } from "../../base/text.ts";
import { pathInCheckout } from "../../store/project/checkout.ts";
import type { PlacedCall } from "../history/calls.ts";

const LONGEST = { command: 900, error: 240, difference: 160 };
/** How much of what two commands share is shown on each side of their difference. */
const CONTEXT = 20;

/** A here-document that becomes an argument is a message, of which the first line shows the form. */
const MESSAGE = /(\$\(cat <<-?['"]?(\w+)['"]?\n.*\n)[^]+?\n(?=\s*\2\b)/g;
/** A quoted query or JSON that is laid out over lines, which mean nothing in it. */
const LAID_OUT = /'(?=[^']*\{\n)[^']*'/g;

const OUTCOMES = {
  ok: "ok",
  unclear: "unclear",
  failed: "FAILED",
  refused: "REFUSED",
  unfinished: "unfinished",
} as const;

export function callText(call: PlacedCall): string {
  const { kind, tool, input } = call;
  if (kind === "edit") return `edit ${pathOf(call)}`;
  if (kind === "skill") return `skill ${tool}`;
  const text = kind === "shell"
    ? input.replace(MESSAGE, "$1…\n").replace(LAID_OUT, oneLine).replace(/ *\\\n\s*/g, " ")
    : `${tool} ${input}`.trim();
  return text.length > LONGEST.command ? `${shorten(text, LONGEST.command)} [cut]` : text;
}

/** A call as an entry of a list: how it ended, and why. `earlier` are the calls listed above it. */
export function outcomeEntry(call: PlacedCall, earlier: readonly PlacedCall[] = []): string {
  const text = callText(call);
  const why = call.failure?.line ?? call.reason;
  const twin = call.outcome === "failed" || !text.includes("…")
    ? undefined
    : earlier.findLast((each) => each.outcome === "failed" && callText(each) === text);
  return `  ${OUTCOMES[call.outcome]}: ${indent(text, 6)}` +
    (why ? `\n    => ${shorten(oneLine(why), LONGEST.error)}` : "") +
    (twin ? `\n    ${differenceText(twin.input, call.input)}` : "");
}

/** What tells a call from a failed one that looks the same once it is shortened. */
function differenceText(failed: string, later: string): string {
  if (failed === later) return "(the same as the one that failed)";
  const shortest = Math.min(failed.length, later.length);
  let [head, tail] = [0, 0];
  while (head < shortest && failed[head] === later[head]) head++;
  while (head + tail < shortest && failed.at(-1 - tail) === later.at(-1 - tail)) tail++;
  const [was, is] = [failed, later].map((input) => {
    const part = input.slice(Math.max(0, head - CONTEXT), input.length - tail + CONTEXT);
    return shorten(oneLine(part.toWellFormed()), LONGEST.difference);
  });
  return `(it has \`${is}\` where the one that failed has \`${was}\`)`;
}

/** Whether a call is more than a look at the files or at git's state. */
export function doesWork({ kind, input }: PlacedCall): boolean {
  if (kind !== "shell") return kind !== "other";
  return parseCommand(input).some((part) => {
    const program = programOf(part);
    return program !== "" && !((READERS.has(program) || program === "git") && onlyInspects(part));
  });
}

export function pathOf({ root, input }: PlacedCall): string {
  return pathInCheckout(root, input) ?? input;
}

/** Recorded text with its later lines indented, so that none can pass for a heading. */
export function indent(text: string, columns: number): string {
  return text.replaceAll("\n", `\n${" ".repeat(columns)}`);
}
