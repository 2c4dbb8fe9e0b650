/**
 * Records what a release offers to scripts, for every later version to be held to:
 * `deno run -A tests/compatibility/record.ts [CHECKOUT]`.
 */

import { join, resolve } from "node:path";
import { deno, launcherOf } from "../setup/install/support.ts";
import { inCheckout } from "../support/checkout.ts";
import { sandbox } from "../support/sandbox.ts";
import { listCommands, listExports } from "./surface.ts";
import { listJsonFields } from "./tour.ts";

/** What is kept of a release. */
export interface Recording {
  exports: string[];
  commands: string[];
  /** By command. */
  json: Record<string, string[]>;
}

const checkout = resolve(Deno.args[0] ?? inCheckout(""));
const { version } = JSON.parse(Deno.readTextFileSync(join(checkout, "deno.json")));
const commands = await listCommands(checkout);
await using box = await sandbox();
await deno(box, "run", "-A", join(checkout, "install.ts"), "--yes");
box.compoundWith = (options, ...args) => box.run(launcherOf(box), args, options);
const json = await listJsonFields(box);

const missed = commands.flatMap((line) => /^(.*) --json$/.exec(line)?.[1] ?? [])
  .filter((command) => !json[command]);
if (missed.length > 0) throw new Error(`Add these commands to tour.ts: ${missed.join(", ")}`);

// A field is implied by any line that gives its type, or a field inside it.
for (const [command, fields] of Object.entries(json)) {
  json[command] = fields.filter((field) =>
    !fields.some((other) => other.startsWith(field) && /^[:.[]/.test(other.slice(field.length)))
  ).sort();
}
const recording: Recording = { exports: await listExports(checkout), commands, json };
Deno.writeTextFileSync(
  inCheckout(`tests/compatibility/released/${version}.json`),
  `${JSON.stringify(recording, null, 2)}\n`,
  { createNew: true },
);
