/** Recoveries from failed skill and MCP calls. */

import type { Failure } from "../../base/failures/failure.ts";
import { mentions } from "../../base/failures/mentions.ts";
import { parseObject } from "../../base/json.ts";
import type { PlacedCall } from "../history/calls.ts";
import { type Proposal, proposeForTool } from "./proposal.ts";

const CALLS_LOOKED_AT = 5;

/** The later call that reached the same skill or tool by another name, or with other arguments. */
export function findToolRecovery(
  call: PlacedCall,
  failure: Failure,
  later: readonly PlacedCall[],
): { call: PlacedCall; proposal: Proposal } | undefined {
  if (["state", "unreachable", "silent"].includes(failure.cause)) return undefined;
  const successes = later.slice(0, CALLS_LOOKED_AT)
    .filter((next) => next.kind === call.kind && next.outcome === "ok");
  const isRetried = successes.some((next) => next.tool === call.tool);
  for (const next of successes) {
    const sameTool = next.tool === call.tool;
    const advice = sameTool
      ? otherArguments(call, next, failure)
      : otherTool(call, next, failure, isRetried);
    if (advice) return { call: next, proposal: proposeForTool(failure, advice) };
    if (sameTool) break;
  }
  return undefined;
}

/** A name without its plugin or server. */
function bareName(tool: string): string {
  return tool.split(/:|__/).at(-1)!;
}

function otherTool(
  call: PlacedCall,
  next: PlacedCall,
  { excerpt }: Failure,
  isRetried: boolean,
): string | undefined {
  const name = bareName(next.tool);
  if (name === bareName(call.tool)) return `Use \`${next.tool}\` instead.`;
  // A name of one word, such as `search`, is in many an error by chance.
  if (!/[_-]/.test(name) || !mentions(excerpt, name)) return undefined;
  return isRetried ? `Call \`${next.tool}\` first.` : `Use \`${next.tool}\` instead.`;
}

function otherArguments(
  call: PlacedCall,
  next: PlacedCall,
  { excerpt }: Failure,
): string | undefined {
  const [before = {}, after = {}] = [call, next].map(({ input }) => parseObject(input));
  const added = Object.keys(after).filter((name) => !(name in before));
  const removed = Object.keys(before).filter((name) => !(name in after));
  const changed = Object.keys(after).filter((name) =>
    name in before && before[name] !== after[name] && isOffered(after[name], excerpt)
  );
  if (changed.length === 0 && ![...added, ...removed].some((name) => mentions(excerpt, name))) {
    return undefined;
  }
  const list = (names: string[]): string => names.map((name) => `\`${name}\``).join(", ");
  const settings = changed.map((name) => `${name}: ${JSON.stringify(after[name])}`);
  if (added.length + settings.length === 0) return `Leave out ${list(removed)}.`;
  const instead = removed.length > 0 ? ` instead of ${list(removed)}` : "";
  return `Pass ${list([...added, ...settings])}${instead}.`;
}

/** A new value is a lesson if the error lists it. Any other is just the next thing that was asked for. */
function isOffered(value: unknown, excerpt: string): boolean {
  return /^\w/.test(String(value)) && mentions(excerpt, String(value));
}
