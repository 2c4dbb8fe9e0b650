/** One paint of the status line. Its working directory is the state directory. */

import { readPayload, runBriefly, writeAnswer } from "../hooks/short_run.ts";
import { parseObject } from "../lib/base/json.ts";
import { VERSION } from "../lib/base/version.ts";
import { isProbe } from "../lib/host/payload.ts";
import { ownLineFrom, paintFrom } from "../lib/host/status_line.ts";
import { idleNote } from "../lib/host/status_line_script.ts";
import { type OwnOutput, ownOutput, timeUntilDue } from "../lib/session/statusline/own_line.ts";
import { hasRows, noteIdle, readStatusData } from "../lib/session/statusline/status_data.ts";
import { leaveStore, openStoreForHook } from "../lib/store/open.ts";
import { isDisabled, readSettings } from "../lib/store/settings/settings.ts";
import { drawSegment } from "./segment.ts";

const STATE = ".";
const NEWLINE = 10;
const NO_OWN_LINE: OwnOutput = { bytes: new Uint8Array(), ranAt: 0 };

// The host blanks the line on any exit but 0.
await runBriefly(() => answer(readPayload())).catch(() => {});

async function answer(input: string): Promise<void> {
  const payload = parseObject(input) ?? {};
  if (isProbe(payload)) return writeAnswer(JSON.stringify({ compound: VERSION }));
  const columns = Deno.env.get("COLUMNS");
  const paint = paintFrom(payload, columns, Date.now());
  const own = ownLineFrom(Deno.args);
  const { bytes, ranAt } = own ? ownOutput(STATE, own, paint, input) : NO_OWN_LINE;
  writeAnswer(bytes);
  if (isDisabled()) return;

  // A store that cannot be read is for the hooks to log. A line each second would drown theirs.
  const store = openStoreForHook(STATE);
  const data = readStatusData(store, paint);
  if (!hasRows(data) && ranAt !== undefined) {
    const output = new TextDecoder().decode(bytes);
    const shown = own && { own, output, dueInMs: timeUntilDue(own, ranAt, paint.at) };
    noteIdle(store, paint, idleNote(input, columns ?? "", shown));
  }
  leaveStore(store);
  if (!hasRows(data)) return;
  const settings = readSettings(STATE, data.project);
  const rows = await drawSegment(data, paint, settings, { colour: !Deno.noColor, state: STATE });
  writeAnswer(`${(bytes.at(-1) ?? NEWLINE) === NEWLINE ? "" : "\n"}${rows.join("\n")}\n`);
}
