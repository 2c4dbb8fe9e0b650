/** A session in few words: what the person asked, what was run, and what went wrong. */

import { Buffer } from "node:buffer";
import { pathInCheckout } from "../../store/project/checkout.ts";
import type { Store } from "../../store/store.ts";
import { callsOfSession, type PlacedCall } from "../history/calls.ts";
import { readEvents } from "../history/lines.ts";
import { excerpt } from "./excerpt.ts";

const LONGEST = { prompt: 600, call: 300, error: 300 };

interface Entry {
  at: number;
  line: string;
  /** It tells more than a call that simply worked. */
  telling: boolean;
}

/** The lines of a session that fit in `bytes`, in order. Routine calls go first, then the oldest. */
export function digestOf(
  store: Store,
  session: string,
  transcripts: readonly string[],
  bytes: number,
): string[] {
  const entries = [
    ...transcripts.flatMap(promptsIn),
    ...callsOfSession(store, session).map(entryOf),
  ].sort((a, b) => a.at - b.at).filter(({ line }, index, all) => line !== all[index - 1]?.line);
  const ranked = entries.toReversed().sort((a, b) => Number(b.telling) - Number(a.telling));
  const kept = new Set(fitting(ranked, bytes, ({ line }) => line));
  return entries.filter((entry) => kept.has(entry)).map(({ line }) => line);
}

/** The first items whose texts, each with a line break, fit in `bytes`. */
export function fitting<Item>(
  items: readonly Item[],
  bytes: number,
  textOf: (item: Item) => string,
): Item[] {
  return items.filter((item) => (bytes -= Buffer.byteLength(textOf(item)) + 1) >= 0);
}

/** A call on one line. Of its output there is only the line that tells why it failed. */
export function callLine(call: PlacedCall): string {
  const { kind, tool, input, outcome, failure, reason, root } = call;
  const subject = kind === "edit" ? pathInCheckout(root, input) ?? input : input;
  const what = excerpt(kind === "shell" ? subject : `${tool} ${subject}`, LONGEST.call);
  const why = failure?.line ?? reason;
  return `${outcome}: ${what}${why ? ` => ${excerpt(why, LONGEST.error)}` : ""}`;
}

function entryOf(call: PlacedCall): Entry {
  const telling = call.outcome === "failed" || call.outcome === "refused";
  return { at: call.at, line: callLine(call), telling };
}

/** Prompts are read from the transcript, as the index may have been told to keep none. */
function promptsIn(path: string): Entry[] {
  const entries: Entry[] = [];
  readEvents(path, ["prompt"], (event) => {
    if (event.type !== "prompt" || event.agent !== "") return;
    const line = `person: ${excerpt(event.text, LONGEST.prompt)}`;
    entries.push({ at: event.at, line, telling: true });
  });
  return entries;
}
