/** Which of the doc, step and policy gates a call comes before. Most calls meet none. */

import type { Event } from "../../base/event.ts";
import { isExecutionLog } from "../../gates/step/log.ts";
import type { Answer } from "../../host/payload.ts";
import type { HookContext } from "../../store/hook_context.ts";
import type { Store } from "../../store/store.ts";

/** Acts on an event, and returns the refusal or the question, if there is one. */
export async function onRepositoryEvent(
  store: Store,
  event: Event,
  context: HookContext,
): Promise<Answer | undefined> {
  if (event.type !== "call") return undefined;
  if (event.kind === "edit" && isExecutionLog(event.input)) {
    return (await import("../../gates/step/gate.ts")).stepGate(store, event, context);
  }
  if (event.kind !== "shell" || !mayConcernGates(event.input)) return undefined;
  const { commandGates } = await import("./command_gates.ts");
  return await commandGates(store, event, context);
}

/** Whether a command is worth parsing. */
function mayConcernGates(command: string): boolean {
  return /\bgh\b/.test(command) || /\bgit\b/.test(command) && /\b(?:push|clone)\b/.test(command);
}
