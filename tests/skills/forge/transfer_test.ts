import assert from "node:assert/strict";
import { forgesReport } from "../../../lib/report/forges.ts";
import { exportLines } from "../../../lib/setup/transfer/export.ts";
import { importRecords, reassignProject } from "../../../lib/setup/transfer/import.ts";
import { parseExport } from "../../../lib/setup/transfer/parse.ts";
import { failForge } from "../../../lib/skills/forge/close.ts";
import { recordApply } from "../../../lib/skills/forge/follow_up.ts";
import { activeForges, allUntried } from "../../../lib/skills/forge/records.ts";
import { type Live, live } from "../../support/live.ts";
import { drafted, finish, kinds, refused, start } from "./support.ts";

const textOf = ({ store }: Live) => exportLines(store).join("\n");
const parsed = (text: string) => parseExport("export", new TextEncoder().encode(text)).records;
const lines = ({ store, project }: Live) =>
  forgesReport(store, { project }, Date.now()).forges.map((line) => ({ ...line, project: "" }));

Deno.test("forges travel to another machine and back, and no row comes twice", async () => {
  await using first = await live();
  await using second = await live();
  finish(first.workspace, drafted(first.workspace));
  failForge(first.workspace, start(first.workspace, "broken"), "No good");
  start(first.workspace, "open");
  const records = parsed(textOf(first));
  const moved = reassignProject(records, first.project, second.project);

  const added = [moved, moved, records].map((each) => importRecords(second.workspace, each).added);

  assert.deepEqual(added.map(({ ledger }) => ledger), [5, 0, 0]);
  assert.deepEqual(lines(second), lines(first));
  assert.deepEqual([activeForges(second.store), allUntried(second.store).length], [[], 1]);

  recordApply(second.workspace, "tag", { outcome: "used", evidence: "Pushed", session: null });
  importRecords(first.workspace, parsed(textOf(second)));

  assert.deepEqual(kinds(first.workspace), ["start", "done", "start", "fail", "start", "apply"]);
  assert.deepEqual([allUntried(first.store), lines(first)], [[], lines(second)]);
});

Deno.test("a forge's row that was spoilt is refused, by line and field", async () => {
  await using box = await live();
  const { id } = finish(box.workspace, drafted(box.workspace)).forge;

  refused(() => parsed(textOf(box).replaceAll(id, "../up")), /export:2: detail\.forge/);
  refused(() => parsed(textOf(box).replace('"evaluation"', '"x"')), /export:3: detail\.evaluation/);
});
