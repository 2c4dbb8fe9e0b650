/** Which of the doc, step and policy gates a call comes before. Most calls meet none. */

import type { Event } from "../event.ts";
import type { Answer } from "../host/payload.ts";
import type { HookContext } from "../live/context.ts";
import type { Store } from "../store/store.ts";
import { stepGate } from "./step/gate.ts";

/** Acts on an event, and returns the refusal, if there is one. */
export function onRepositoryEvent(
  store: Store,
  event: Event,
  context: HookContext,
): Answer | undefined {
  if (event.type !== "call") return undefined;
  return event.kind === "edit" ? stepGate(store, event, context) : undefined;
}
