/** One paint of the status line. Its working directory is the state directory. */

import { parseObject } from "../lib/base/json.ts";
import { VERSION } from "../lib/base/version.ts";
import { isProbe } from "../lib/host/payload.ts";
import { ownLineFrom, type Paint, paintFrom } from "../lib/host/status_line.ts";
import { ownOutput } from "../lib/session/statusline/own_line.ts";
import { readStatusData } from "../lib/session/statusline/status_data.ts";
import { leaveStore, openStoreForHook } from "../lib/store/open.ts";
import { isDisabled, readSettings } from "../lib/store/settings/settings.ts";
import { drawSegment } from "./segment.ts";

const STATE = ".";
const NEWLINE = 10;

// This skips the runtime's tidying up. An earlier exit would keep Deno from saving its code cache.
addEventListener("unload", () => Deno.exit(0));
// The host blanks the line on any exit but 0.
await answer(readInput()).catch(() => {});

async function answer(input: string): Promise<void> {
  const payload = parseObject(input) ?? {};
  if (isProbe(payload)) return print(JSON.stringify({ compound: VERSION }));
  const paint = paintFrom(payload, Deno.env.get("COLUMNS"), Date.now());
  const own = ownLineFrom(Deno.args);
  const first = own ? ownOutput(STATE, own, paint, input) : new Uint8Array();
  print(first);

  if (isDisabled()) return;
  const rows = await segment(paint);
  const gap = (first.at(-1) ?? NEWLINE) === NEWLINE ? "" : "\n";
  if (rows.length > 0) print(`${gap}${rows.join("\n")}\n`);
}

// A store that cannot be read is for the hooks to log. A line each second would drown theirs.
async function segment(paint: Paint): Promise<string[]> {
  const store = openStoreForHook(STATE);
  const data = readStatusData(store, paint);
  leaveStore(store);
  if (data.forges.length + data.untried.length === 0 && !data.delivery) return [];
  const settings = readSettings(STATE, data.project);
  return await drawSegment(data, paint, settings, { colour: !Deno.noColor, state: STATE });
}

function readInput(): string {
  const decoder = new TextDecoder();
  const chunk = new Uint8Array(1 << 13);
  let text = "";
  for (let count; (count = Deno.stdin.readSync(chunk)) !== null;) {
    text += decoder.decode(chunk.subarray(0, count), { stream: true });
  }
  return text;
}

function print(output: string | Uint8Array): void {
  let bytes = typeof output === "string" ? new TextEncoder().encode(output) : output;
  while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}
