/** What compound does at a prompt, before a call and after it. It touches nothing but the store. */

import type { Event, ResultEvent } from "../event.ts";
import { indexPlainCall, isTooLong } from "../history/indexed_call.ts";
import { Recorder } from "../history/recorder.ts";
import type { Answer } from "../host/payload.ts";
import { lessonsFor } from "../lessons/catalog.ts";
import type { Moment } from "../lessons/deliver.ts";
import type { Occasion } from "../lessons/occasion.ts";
import { slashed } from "../paths.ts";
import { pathInCheckout } from "../project/checkout.ts";
import { type Place, recordedPlace } from "../project/records.ts";
import type { Settings } from "../settings.ts";
import type { Store } from "../store/store.ts";
import { bothEnds, printable } from "../text.ts";

/** The settings in force for a project. They are read only when they are needed. */
export type SettingsOf = (project: string | undefined) => Settings;

// Triggers are looked for in this much at each end of a prompt or an error.
const SEARCHED = 32 * 1024;

const analysis = (): Promise<typeof import("./analysis.ts")> => import("./analysis.ts");

/** Acts on an event, and returns what the model should hear, if anything. */
export async function onCallEvent(
  store: Store,
  event: Event,
  settingsOf: SettingsOf,
): Promise<Answer | undefined> {
  if (event.type !== "prompt" && event.type !== "call" && event.type !== "result") return undefined;
  if (event.type !== "prompt" && isTooLong(event)) throw new RangeError("The command is too long");
  const place = recordedPlace(store, event);
  const moment: Moment = { ...event, project: place?.project };

  /** Matches now, and delivers when called, so that other hooks wait only for the writing. */
  async function prepare(occasion: Occasion): Promise<() => Answer | undefined> {
    const near = lessonsFor(store, occasion, place);
    if (near.length === 0) return () => undefined;
    const { findHits, guard, remind } = await analysis();
    const hits = findHits(near, occasion);
    if (occasion.stopping) return () => guard(store, moment, hits);
    return () => remind(store, moment, hits, settingsOf(moment.project)["lessons.budget"]);
  }

  if (event.type === "call") return (await prepare({ call: event, stopping: true }))();
  if (event.type === "prompt") return (await prepare({ prompt: searchable(event.text) }))();

  const call = indexPlainCall(event) ?? (await analysis()).indexCall(event);
  if (!call) return undefined;
  const deliver = await prepare({
    ...resultOccasion(event, place),
    ...errorOf(event, call.failure),
  });
  return store.transaction(() => {
    const recorder = new Recorder(store);
    if (recorder.call(call, place)) recorder.markUnmined([call]);
    return deliver();
  });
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
