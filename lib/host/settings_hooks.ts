/** Putting our hooks into the text of the host's settings, and taking them out again. */

import { isDeepStrictEqual } from "node:util";
import { appendItem, removeValue, replaceValue } from "../base/files/json_text.ts";
import { asObject, asText } from "../base/json.ts";
import { hookCommand, scriptChoice } from "./hook_command.ts";
import { checkSettings, parseSettings } from "./settings_parse.ts";
import {
  handlerOf,
  markedHook,
  type PromptWire,
  type Switch,
  SWITCH_NAMES,
  SWITCHED_WIRING,
  type Wire,
  wiringOf,
} from "./wiring.ts";

type AnyWire = Wire | PromptWire;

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
export function withHooks(
  text: string | undefined,
  switches: readonly Switch[],
  file: string,
): string {
  text ??= "";
  checkSettings(text, file);
  const wiring = wiringOf({ switches });
  for (const wire of wiring) text = withEntry(text, wire, file);
  return removeEntries(text, file, (entry, all) => isSpare(entry, all, wiring), "");
}

/** `text` with one optional entry. Our other hooks stay as they are. */
export function withSwitch(text: string, name: Switch, file: string): string {
  checkSettings(text, file);
  return withEntry(text, SWITCHED_WIRING[name], file);
}

export function withoutSwitch(text: string, name: Switch, original: string, file: string): string {
  return removeEntries(text, file, ({ hook }) => hook === SWITCHED_WIRING[name].hook, original);
}

function withEntry(text: string, wire: AnyWire, file: string): string {
  const { event, matcher } = wire;
  const handler = handlerOf(wire, hookCommand);
  const entry = ourEntries(text, file).find((entry) => fills(entry, wire));
  if (!entry) return appendItem(text, ["hooks", event], { matcher, hooks: [handler] });
  return isDeepStrictEqual(entry.handler, handler) ? text : replaceValue(text, entry.path, handler);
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

/** The optional entries that some settings hold. */
export function switchesIn(text: string, file: string): Switch[] {
  const hooks = ourEntries(text, file).map(({ hook }) => hook);
  return SWITCH_NAMES.filter((name) => hooks.includes(SWITCHED_WIRING[name].hook));
}

/** Our hooks in some settings or in a plugin's `hooks.json`, and those of `wires` that are not. */
export function wiredIn(
  text: string,
  file: string,
  wires: readonly Wire[],
): { commands: { hook: string; command: string }[]; missing: Wire[] } {
  const entries = ourEntries(text, file);
  const hooks = new Map(entries.map(({ hook, handler }) => [asObject(handler).command, hook]));
  return {
    commands: [...hooks].flatMap(([command, hook]) =>
      typeof command === "string" ? { hook, command } : []
    ),
    missing: wires.filter((wire) =>
      !entries.some((entry) => fills(entry, wire) && runsAs(entry, wire))
    ),
  };
}

function fills(entry: Entry, { hook, event, matcher }: AnyWire): boolean {
  return entry.hook === hook && entry.event === event && entry.matcher === matcher;
}

/** An added `if` narrows an entry, and with `async` the host does not wait for its answer. */
function runsAs({ handler }: Entry, wire: Wire): boolean {
  const { if: rule, async, asyncRewake, command } = asObject(handler);
  const startsHook = String(command).includes(`${scriptChoice({ hook: wire.hook })} `);
  return rule === wire.if && !async && !asyncRewake && startsHook;
}

function isSpare(entry: Entry, all: Entry[], wiring: readonly AnyWire[]): boolean {
  return !wiring.some((wire) => all.find((other) => fills(other, wire)) === entry);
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
        const { command, prompt } = asObject(handler);
        const hook = markedHook(asText(command ?? prompt) ?? "");
        const path = ["hooks", event, groupIndex, "hooks", index];
        return hook ? [{ hook, event, matcher, handler, path, alone: handlers.length === 1 }] : [];
      });
    })
  );
}

function items(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
