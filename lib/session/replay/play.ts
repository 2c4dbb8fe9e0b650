/** The part of each hook's work that needs nothing but the store. */

import type { Event } from "../../base/event.ts";
import { takeRefusal } from "../../gates/gate.ts";
import { reachesHook } from "../../host/reaches_hook.ts";
import { noteBranch } from "../../learn/conditions/head.ts";
import { isTooLong } from "../../learn/history/indexed_call.ts";
import { forgetDeliveries } from "../../learn/lessons/deliver.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { onCallEvent, type Replaying } from "../live/call_events.ts";
import { finishTurn } from "../live/turn_end.ts";
import type { Precheck } from "./precheck.ts";

/** The pre-check must be of the lessons that are in the store now. */
export async function play(
  store: Store,
  event: Event,
  context: HookContext,
  replaying: Replaying & Precheck,
): Promise<void> {
  if (event.type === "compaction") forgetDeliveries(store, event);
  if (event.type === "call") noteBranch(store, event);
  if (event.type === "stop") {
    const at = { turn: event.closing?.turn, place: recordedPlace(store, event) };
    await finishTurn(store, event, at, () => takeRefusal(store, event));
  }
  if (event.type === "call" && !replaying.hasGuards) return;
  if (event.type === "prompt" && !replaying.hasPromptTriggers) return;
  if (reachesHook("call", event) && !("kind" in event && isTooLong(event))) {
    await onCallEvent(store, event, context, replaying);
  }
}
