/** Putting our status line into the text of the host's settings, and giving the person's back. */

import { appendItem, removeValue, replaceValue } from "../base/files/json_text.ts";
import { asObject, type JsonObject } from "../base/json.ts";
import { runScript } from "./hook_command.ts";
import { checkSettings, parseSettings } from "./settings_parse.ts";
import { STATUS_LINE_SCRIPT } from "./status_line_script.ts";
import { MARKER, shellWord } from "./wiring.ts";

/** What the wired command remembers. It is all that an uninstall needs. */
export interface Wrapping {
  /** The refresh interval that we wrote, in seconds, or 0 for none. */
  refresh: number;
  /** The person's own status line. */
  own?: { command: string; interval?: number };
}

const KEY = "statusLine";
const COMMAND = [KEY, "command"];
const INTERVAL = [KEY, "refreshInterval"];
const ENDING = ` ${MARKER}statusline`;

// Every version has to read this opening, so it never changes.
const OPENING = /^set -- ([\d.]+)(?: ((?:'[^']*'|\\'|[^\s'\\;])+) (\S+))?; \(/;

/**
 * The shell line that paints. The script runs in a subshell, so that where compound is absent the
 * person's line runs in its place as if it had never been wrapped.
 */
export function statusLineCommand({ refresh, own }: Wrapping): string {
  const remembered = own ? [refresh, shellWord(own.command), own.interval ?? "-"] : [refresh];
  const paint = `_f=compound/app/${STATUS_LINE_SCRIPT}; ${runScript("_d", "_f")}; false`;
  const otherwise = own?.command.trim() ? 'exec "$0" -c "$2"' : "exit 0";
  return `set -- ${remembered.join(" ")}; (${paint}) 2>/dev/null || ${otherwise}${ENDING}`;
}

/**
 * `text` with our status line, wrapped around the person's if they have one. `refresh` is the
 * setting `statusline.refresh`, and `file` is only for messages.
 */
export function withStatusLine(
  text: string | undefined,
  refresh: number,
  file: string,
): string {
  text ??= "";
  checkSettings(text, file);
  const entry = entryIn(text, file);
  const own = ownLineOf(entry);
  const intervals = [refresh, own?.interval ?? 0].filter((seconds) => seconds > 0);
  const interval = intervals.length > 0 ? Math.min(...intervals) : undefined;
  const command = statusLineCommand({ refresh: interval ?? 0, own });
  if (entry.command === undefined) {
    return addValue(text, [KEY], { type: "command", command, refreshInterval: interval });
  }
  if (entry.command !== command) text = replaceValue(text, COMMAND, command);
  return withInterval(text, entry, interval);
}

/**
 * `text` with the person's own status line back, or with none if they had none. `original` is the
 * file from before the install, or "": it only tells how an empty file was spelled.
 */
export function withoutStatusLine(text: string, original: string, file: string): string {
  const entry = entryIn(text, file);
  if (!wrappingOf(entry)) return text;
  const own = ownLineOf(entry);
  if (!own) return removeValue(text, [KEY], original);
  return withInterval(replaceValue(text, COMMAND, own.command), entry, own.interval);
}

/** Our status line as it stands in the settings. Undefined if there is none, or it is not ours. */
export function wiredStatusLine(
  text: string,
  file: string,
): (Wrapping & { command: string }) | undefined {
  const entry = entryIn(text, file);
  const wrapping = wrappingOf(entry);
  return wrapping && { ...wrapping, command: String(entry.command) };
}

/** Whether the settings have a status line, ours or the person's. */
export function hasStatusLine(text: string, file: string): boolean {
  return entryIn(text, file).command !== undefined;
}

function entryIn(text: string, file: string): JsonObject {
  return asObject(asObject(parseSettings(text, file))[KEY]);
}

function wrappingOf({ command }: JsonObject): Wrapping | undefined {
  const opening = typeof command === "string" && command.endsWith(ENDING) && OPENING.exec(command);
  if (!opening) return undefined;
  const [, refresh, word, interval] = opening;
  if (word === undefined) return { refresh: Number(refresh) };
  const own = {
    command: word.replace(/'([^']*)'|\\(')/g, "$1$2"),
    interval: interval === "-" ? undefined : Number(interval),
  };
  return { refresh: Number(refresh), own };
}

function ownLineOf(entry: JsonObject): Wrapping["own"] {
  const { command, refreshInterval } = entry;
  const interval = typeof refreshInterval === "number" ? refreshInterval : undefined;
  const wrapping = wrappingOf(entry);
  if (!wrapping) return typeof command === "string" ? { command, interval } : undefined;
  // An interval that we did not write is the person's later choice.
  const isUntouched = (interval ?? 0) === wrapping.refresh;
  return isUntouched ? wrapping.own : wrapping.own && { ...wrapping.own, interval };
}

function withInterval(text: string, entry: JsonObject, interval: number | undefined): string {
  if (entry.refreshInterval === interval) return text;
  if (interval === undefined) return removeValue(text, INTERVAL, "");
  const put = entry.refreshInterval === undefined ? addValue : replaceValue;
  return put(text, INTERVAL, interval);
}

/** Adds a key that is missing. Appending to it makes the key, in the style of its neighbours. */
function addValue(text: string, path: readonly string[], value: unknown): string {
  return replaceValue(appendItem(text, path, null), path, value);
}
