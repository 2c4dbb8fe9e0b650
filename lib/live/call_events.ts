/** What compound does at a prompt, before a call and after it. It touches nothing but the store. */

import type { CallEvent, Event, PromptEvent, ResultEvent } from "../event.ts";
import { bothEnds } from "../failures/diagnose.ts";
import { indexCall, isTooLong } from "../history/indexed_call.ts";
import { recordCalls } from "../history/recorder.ts";
import type { Answer } from "../host/payload.ts";
import { findHits, guard, type Moment, remind } from "../lessons/deliver.ts";
import type { Occasion } from "../lessons/match.ts";
import { slashed } from "../paths.ts";
import { pathInCheckout } from "../project/checkout.ts";
import { type Place, recordedPlace } from "../project/records.ts";
import type { Settings } from "../settings.ts";
import type { Store } from "../store/store.ts";
import { printable } from "../text.ts";

/** The settings in force for a project. They are read only when they are needed. */
export type SettingsOf = (project: string | undefined) => Settings;

// Triggers are looked for in this much at each end of a prompt or an error.
const SEARCHED = 32 * 1024;

/** Acts on an event, and returns what the model should hear, if anything. */
export function onCallEvent(
  store: Store,
  event: Event,
  settingsOf: SettingsOf,
): Answer | undefined {
  if (event.type !== "prompt" && event.type !== "call" && event.type !== "result") return undefined;
  if (event.type !== "prompt" && isTooLong(event)) throw new RangeError("The command is too long");
  const place = recordedPlace(store, event);
  const moment: Moment = { ...event, project: place?.project };
  if (event.type === "call") return beforeCall(store, event, moment);

  const deliver = (occasion: Occasion): () => Answer | undefined => {
    const hits = findHits(store, occasion, moment.project);
    return () =>
      hits.length > 0
        ? remind(store, moment, hits, settingsOf(moment.project)["lessons.budget"])
        : undefined;
  };
  if (event.type === "prompt") return deliver(promptOccasion(event))();

  const call = indexCall(event);
  if (!call) return undefined;
  // Matching is done first, so that other hooks wait only for the writing.
  const respond = deliver({ ...resultOccasion(event, place), ...errorOf(event, call.failure) });
  return store.transaction(() => {
    recordCalls(store, [call], place);
    return respond();
  });
}

function beforeCall(store: Store, call: CallEvent, moment: Moment): Answer | undefined {
  return guard(store, moment, findHits(store, { call, stopping: true }, moment.project));
}

function promptOccasion({ text }: PromptEvent): Occasion {
  return { prompt: searchable(text) };
}

function resultOccasion(call: ResultEvent, place: Place | undefined): Occasion {
  if (call.kind !== "edit") return { call };
  const inside = pathInCheckout(place?.root, call.input);
  return { call, paths: [...inside ? [inside] : [], slashed(call.input)] };
}

function errorOf({ ending, output }: ResultEvent, failure: Occasion["failure"]): Occasion {
  return failure || ending === "failed" ? { failure, error: searchable(output) } : {};
}

function searchable(text: string): string {
  return printable(bothEnds(text, SEARCHED)).toLowerCase();
}
