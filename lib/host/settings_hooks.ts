/** Putting our hooks into the text of the host's settings, and taking them out again. */

import { isDeepStrictEqual } from "node:util";
import { appendItem, removeValue, replaceValue } from "../files/json_text.ts";
import { asObject } from "../json.ts";
import { checkSettings, parseSettings } from "./settings_parse.ts";
import { hookCommand, type HookSetup, markedHook, type Wire, WIRING } from "./wiring.ts";

/** A hook of ours, as it stands in the settings. */
interface Entry {
  hook: string;
  event: string;
  matcher: unknown;
  handler: unknown;
  path: readonly (string | number)[];
  /** Whether its group holds no other hook. */
  alone: boolean;
}

/**
 * `text` with exactly the hooks of the wiring table, and no other hook of ours.
 * One that is there already keeps its place. `file` is only for messages.
 */
export function withHooks(text: string | undefined, setup: HookSetup, file: string): string {
  text ??= "";
  checkSettings(text, file);
  for (const wire of WIRING) {
    const { hook, event, matcher, timeout } = wire;
    const handler = { type: "command", command: hookCommand(hook, setup), timeout };
    const entry = ourEntries(text, file).find((entry) => fills(entry, wire));
    if (!entry) text = appendItem(text, ["hooks", event], { matcher, hooks: [handler] });
    else if (!isDeepStrictEqual(entry.handler, handler)) {
      text = replaceValue(text, entry.path, handler);
    }
  }
  return removeEntries(text, file, isSpare, "");
}

/**
 * `text` without any hook of ours. `original` is the file from before the install: it tells the
 * lists and objects that were the person's from those that were made for our hooks.
 */
export function withoutHooks(text: string, original: string, file: string): string {
  return removeEntries(text, file, () => true, original);
}

export function hasHooks(text: string, file: string): boolean {
  return ourEntries(text, file).length > 0;
}

function fills(entry: Entry, { hook, event, matcher }: Wire): boolean {
  return entry.hook === hook && entry.event === event && entry.matcher === matcher;
}

function isSpare(entry: Entry, all: Entry[]): boolean {
  return !WIRING.some((wire) => all.find((other) => fills(other, wire)) === entry);
}

function removeEntries(
  text: string,
  file: string,
  unwanted: (entry: Entry, all: Entry[]) => boolean,
  original: string,
): string {
  for (;;) {
    const all = ourEntries(text, file);
    const entry = all.findLast((entry) => unwanted(entry, all));
    if (!entry) return text;
    text = removeValue(text, entry.alone ? entry.path.slice(0, -2) : entry.path, original);
  }
}

/** Finds our hooks in JSON of any shape, so that a fault elsewhere does not stop an uninstall. */
function ourEntries(text: string, file: string): Entry[] {
  const events = Object.entries(asObject(asObject(parseSettings(text, file)).hooks));
  return events.flatMap(([event, groups]) =>
    items(groups).flatMap((group, groupIndex) => {
      const { matcher, hooks } = asObject(group);
      return items(hooks).flatMap((handler, index, handlers) => {
        const { command } = asObject(handler);
        const hook = typeof command === "string" && markedHook(command);
        const path = ["hooks", event, groupIndex, "hooks", index];
        return hook ? [{ hook, event, matcher, handler, path, alone: handlers.length === 1 }] : [];
      });
    })
  );
}

function items(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
