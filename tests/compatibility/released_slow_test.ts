import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { namesIn } from "../../lib/base/files/entries.ts";
import { inCheckout } from "../support/checkout.ts";
import { installed } from "../support/installed.ts";
import type { Recording } from "./record.ts";
import { listCommands, listExports } from "./surface.ts";
import { listJsonFields } from "./tour.ts";

const FOLDER = inCheckout("tests/compatibility/released");

/** What any release had in one part of its recording, and `present` lacks. */
function lost(part: (recording: Recording) => string[], present: string[]): string[] {
  const recorded = namesIn(FOLDER).flatMap((name) =>
    part(JSON.parse(Deno.readTextFileSync(join(FOLDER, name))))
      .map((line) => ({ version: basename(name, ".json"), line }))
  );
  assert.notEqual(recorded.length, 0);
  return recorded.filter(({ line }) => !present.includes(line))
    .map(({ version, line }) => `${version}: ${line}`);
}

function asLines(fields: Recording["json"]): string[] {
  return Object.entries(fields).flatMap(([name, all]) => all.map((field) => `${name} ${field}`));
}

Deno.test("every export of a release is still there", async () => {
  assert.deepEqual(lost(({ exports }) => exports, await listExports(inCheckout(""))), []);
});

Deno.test("every command, flag and choice of a release is still there", async () => {
  assert.deepEqual(lost(({ commands }) => commands, await listCommands(inCheckout(""))), []);
});

Deno.test("every --json field of a release is still printed, with its type", async () => {
  await using box = await installed();
  const printed = await listJsonFields(box);

  assert.deepEqual(lost(({ json }) => asLines(json), asLines(printed)), []);
});
