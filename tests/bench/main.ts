/**
 * `deno task bench` measures the installed hooks, status line and scans against their targets.
 *
 *   --scale N            shrinks all the data: 0.1 is 100 MB of history and 100,000 calls
 *   --only TABLE         measures one table: hooks, host, statusline, scans or themes
 *   --keep DIR           keeps the generated data there, and uses it again next time
 */

// deno-lint-ignore-file no-console

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { installed } from "../support/installed.ts";
import { generateData, sizesAt } from "./data/folder.ts";
import { hookTable, processCounts } from "./hooks.ts";
import { hostTable } from "./host.ts";
import { replayTable } from "./replay.ts";
import { scanTable } from "./scans.ts";
import { statusLineTable } from "./status_line.ts";
import { MB, measureTable } from "./table.ts";
import { themeTable } from "./themes.ts";

const { values: { only, keep, ...flags } } = parseArgs({
  args: Deno.args,
  options: {
    scale: { type: "string", default: "1" },
    only: { type: "string" },
    keep: { type: "string" },
  },
});
const scale = Number(flags.scale);
if (!(scale > 0) || ![undefined, "hooks", "host", "statusline", "scans", "themes"].includes(only)) {
  console.error(
    "Usage: deno task bench [--scale 0.1] [--only hooks|host|statusline|scans|themes] [--keep DIR]",
  );
  Deno.exit(2);
}

await using stack = new AsyncDisposableStack();
const folder = keep ?? stack.adopt(
  await Deno.makeTempDir({ prefix: "compound-bench-" }),
  (path) => Deno.remove(path, { recursive: true }),
);

const { lessons, calls, history, session } = sizesAt(scale);
console.log(`Deno ${Deno.version.deno} on ${cpus().length} × ${cpus()[0]?.model}`);
console.log(`${lessons} lessons and ${calls} recorded calls`);

if (!only || only === "hooks") {
  console.log(`\nHooks, with a long session of ${session / MB} MB`);
  const data = await generateData(folder, scale, ["store", "session"]);
  await using box = await installed();
  console.log((await measureTable(await hookTable(box, data))).join("\n"));
  console.log(`\n${processCounts(box).join("\n")}`);
}

if (!only || only === "host") {
  console.log("\nA session of Claude Code, with a scripted model");
  const data = await generateData(folder, scale, ["store"]);
  await using box = await installed();
  console.log((await hostTable(box, data)).join("\n"));
}

if (!only || only === "statusline") {
  console.log("\nThe status line");
  const data = await generateData(folder, scale, ["store"]);
  await using box = await installed();
  await using fresh = await installed();
  console.log((await measureTable(await statusLineTable(box, fresh, data))).join("\n"));
}

if (!only || only === "scans") {
  console.log(`\nScans, of ${history / MB} MB of history`);
  const data = await generateData(folder, scale, ["store", "history"]);
  await using box = await installed();
  console.log((await measureTable(await scanTable(box, data))).join("\n"));
  console.log(`\n${(await measureTable(replayTable(box, data))).join("\n")}`);
}

if (!only || only === "themes") {
  console.log("\nThemes");
  await using box = await installed();
  console.log((await measureTable(themeTable(box, scale))).join("\n"));
}
