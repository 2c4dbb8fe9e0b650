import assert from "node:assert/strict";
import { enforce, MAX_REFUSALS, override } from "../../lib/gates/gate.ts";
import { type GatesReport, gatesReport } from "../../lib/report/gates.ts";
import { appendToLedger } from "../../lib/store/ledger.ts";
import { readSettings, settingsPath } from "../../lib/store/settings/settings.ts";
import { gated } from "./repository_support.ts";

async function withGates() {
  const box = await gated({ "gates.doc": "block", "gates.step": "log" });
  const settings = readSettings(box.state);
  const attempt = { session: "one", project: box.project, event: undefined };
  return {
    ...box,
    attempt,
    object: (gate: "doc" | "step", reason: string, subject?: string) =>
      enforce(box.store, attempt, settings, [{ gate, reason, subject, insistingOverrides: true }]),
    report: (filter = {}) => gatesReport(box.store, filter, box.state),
  };
}

Deno.test("the report gives refusals, would-be refusals and overrides, each with its reason", async () => {
  await using box = await withGates();
  box.object("doc", "No documentation:\n  a.ts\n  b.ts\nAdd some.", "head");
  box.object("doc", "Again", "head");
  box.object("step", "Step 002 \x1b[2Jwas not verified");
  override(box.store, box.attempt, "doc", "only a rename");

  const { stdout } = await box.compound("report", "gates");

  assert.match(stdout, /\ndoc +block +1 +0 +2\nstep +log +0 +1 +0\n/);
  assert.match(stdout, /\nclaim_model +off +not recorded/);
  assert.deepEqual(
    [...stdout.matchAll(/ {2}(.+)\n {2}Reason +(.+)/g)].map((each) => each.slice(1)),
    [
      ["overridden", "only a rename"],
      ["would have refused", "Step 002 was not verified"],
      ["overridden", "none given"],
      ["refused", "No documentation: a.ts; b.ts; Add some."],
    ],
  );
  assert.equal((await box.json<GatesReport>("report", "gates", "--project")).events.length, 4);
});

Deno.test("the report keeps to its project and period, and skips a row that it cannot read", async () => {
  await using box = await withGates();
  const row = { gate: "doc", action: "refused", project: "/elsewhere" };
  appendToLedger(box.store, "gate", "doc", row, 1000);
  appendToLedger(box.store, "gate", "doc", { ...row, action: 7 });
  box.object("doc", "Here and now");

  const filters = [{}, { since: 2000 }, { project: box.project }, { project: "/nowhere" }];
  assert.deepEqual(filters.map((filter) => box.report(filter).events.length), [2, 1, 1, 0]);
});

Deno.test("the report names a project in which a gate has another mode", async () => {
  await using box = await withGates();
  const projects = { [box.project]: { "gates.doc": "block", "gates.step": "log" } };
  box.write(settingsPath(box.state), JSON.stringify({ "gates.step": "log", projects }));

  const { stdout } = await box.compound("report", "gates");

  assert.match(stdout, /\ndoc +off /);
  assert.deepEqual(stdout.match(/^In .*/gm), ["In project, the doc gate is set to block."]);
  assert.deepEqual(box.report({ project: box.project }).exceptions, []);
});

Deno.test("a gate whose refusals are mostly just tried again is offered for logging", async () => {
  await using box = await withGates();
  for (const head of "aabbc") box.object("doc", "No documentation", head);
  assert.deepEqual(box.report().decisions, []);
  box.object("doc", "No documentation", "c");
  assert.equal(box.report().decisions[0]?.command, "compound config set gates.doc log");
  assert.match(
    box.report({ project: box.project }).decisions[0]!.command,
    / log --project .*project/,
  );

  for (let count = 0; count < MAX_REFUSALS; count++) box.object("doc", "No documentation");
  assert.deepEqual([box.report().decisions, box.report().cappedSessions], [[], 1]);
});
