/** Making recorded text safe to store and show. */

// deno-lint-ignore no-control-regex
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[@-Z\\-_])/g;
// Besides C0 and C1: the marks that reorder text, with which a command can be made to look harmless.
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** `text` without terminal escapes and control characters. Tabs and line breaks stay. */
export function printable(text: string): string {
  if (text.search(CONTROL) < 0) return text;
  return text.replace(ESCAPE_SEQUENCE, "").replace(/\r\n?/g, "\n").replace(CONTROL, "");
}

/** `text` on one line, with single spaces. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** `text`, ending in an ellipsis if it had to be cut to `length`. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A count with its noun: "1 session", "1,200 sessions". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The day of a time in the person's time zone, as YYYY-MM-DD. */
export function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The whole lines at both ends of a long text. */
export function bothEnds(text: string, length: number): string {
  if (text.length <= 2 * length) return text;
  // Cutting at white space never leaves half a secret, which would no longer be recognised.
  const head = text.slice(
    0,
    Math.max(text.lastIndexOf("\n", length), text.lastIndexOf(" ", length), 0),
  );
  const tail = text.slice(-length);
  return `${head}\n${tail.includes("\n") ? tail.slice(tail.indexOf("\n") + 1) : ""}`;
}

/** The first entries that fit in `length` characters, and then a line that counts the rest. */
export function fitLines(entries: readonly string[], length: number): string[] {
  const shown = entries.filter((entry, at) => (length -= entry.length + 1) >= 0 || at === 0);
  const more = entries.length - shown.length;
  return more > 0 ? [...shown, `  and ${more} more`] : shown;
}
