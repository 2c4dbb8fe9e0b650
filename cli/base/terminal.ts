/** Everything that the CLI prints. Data goes to stdout; progress and notices go to stderr. */

import { printable } from "../../lib/base/text.ts";

type Stream = typeof Deno.stdout | typeof Deno.stderr;

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

// A style travels as a private mark, so that every real escape in a line can be dropped as foreign.
const MARK = `\u{f0000}${Math.random()}`;
const STYLE = new RegExp(`${MARK}:(\\d+);`, "g");

/** `text` in a style, which shows only when it is printed to a terminal that wants colour. */
export function styled(style: keyof typeof COLOURS, text: string): string {
  return `${MARK}:${COLOURS[style]};${text}${MARK}:0;`;
}

/** Prints a line of data. */
export function print(text = ""): void {
  write(Deno.stdout, `${render(text, Deno.stdout)}\n`);
}

/** Prints a line that is not part of the command's result. */
export function notice(text = ""): void {
  write(Deno.stderr, `${render(text, Deno.stderr)}\n`);
}

/** Prints a notice of something that may not be as the person expects. */
export function warn(text: string): void {
  notice(`${styled("yellow", "warning:")} ${text}`);
}

/** Draws over the current line of a terminal. Anywhere else it prints nothing. */
export function redraw(text: string): void {
  if (!Deno.stderr.isTerminal() || Deno.env.get("TERM") === "dumb") return;
  write(Deno.stderr, `\r${render(text, Deno.stderr).slice(0, columns() - 1)}\x1b[K`);
}

/** The width of the terminal, or a usual one if there is none. */
export function columns(): number {
  try {
    return Deno.consoleSize().columns || 80;
  } catch {
    return 80;
  }
}

/** Prints a result as JSON. */
export function printJson(value: unknown): void {
  // JSON leaves these as they are, and a terminal would obey them.
  const text = JSON.stringify(value, null, 2).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  write(Deno.stdout, `${text}\n`);
}

/** Whether a person is there to answer a question. */
export function isInteractive(): boolean {
  return Deno.stdin.isTerminal() && Deno.stdout.isTerminal() && Deno.stderr.isTerminal();
}

function render(text: string, stream: Stream): string {
  const colour = stream.isTerminal() && !Deno.noColor && Deno.env.get("TERM") !== "dumb";
  return printable(text).replace(STYLE, colour ? "\x1b[$1m" : "");
}

function write(stream: Stream, text: string): void {
  let bytes = new TextEncoder().encode(text);
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(stream.writeSync(bytes));
    } catch (error) {
      // The reader has seen enough, as `head` does. The command's work goes on.
      if (error instanceof Deno.errors.BrokenPipe) return;
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
    }
  }
}
