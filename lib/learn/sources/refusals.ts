import { lastSegment } from "../../base/paths.ts";
import { destroys, onlyInspects } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { keyOf, type Part, programOf } from "../../base/shell/part.ts";
import { HOUSEKEEPERS } from "../../base/shell/programs.ts";
import { shortId } from "../../base/short_id.ts";
import type { PlacedCall } from "../history/calls.ts";
import type { Finding } from "../mining/evidence.ts";

/** Each call that a person refused with a typed reason. */
export function findRefusals(calls: readonly PlacedCall[]): Finding[] {
  return calls.filter(({ reason }) => reason).map((call) => {
    const part = call.kind === "shell" ? findRefusedPart(parseCommand(call.input)) : undefined;
    const command = part && keyOf(part);
    const subject = command ??
      (call.kind === "edit" ? `${call.tool} ${lastSegment(call.input)}` : call.tool);
    const text = `The user refused \`${subject}\` and said: "${call.reason}"`;
    return { call, candidate: shortId(text), proposal: { text, command } };
  });
}

/** The part that a person most likely objected to. */
function findRefusedPart(parts: readonly Part[]): Part | undefined {
  const acting = parts.filter((part) => !onlyInspects(part));
  const isMainWork = (part: Part): boolean => !part.serves && !HOUSEKEEPERS.has(programOf(part));
  return acting.find(destroys) ?? acting.findLast(isMainWork) ?? acting.at(-1) ?? parts[0];
}
