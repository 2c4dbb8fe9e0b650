import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { recordDecision } from "../../../lib/learn/lessons/decisions.ts";
import { listLessons, removeLesson } from "../../../lib/learn/lessons/keep.ts";
import { saveEvidence } from "../../../lib/learn/mining/evidence.ts";
import { reviseCandidates } from "../../../lib/learn/queue/revise.ts";
import { exportLines } from "../../../lib/setup/transfer/export.ts";
import {
  type Imported,
  importRecords,
  reassignProject,
} from "../../../lib/setup/transfer/import.ts";
import { parseExport } from "../../../lib/setup/transfer/parse.ts";
import type { ExportRecord } from "../../../lib/setup/transfer/records.ts";
import { type Scratch, scratchWorkspace } from "../../learn/lessons/scratch_workspace.ts";
import { sandbox } from "../../support/sandbox.ts";

/** A store with one of everything. */
function filled(): Scratch {
  const scratch = scratchWorkspace();
  const { store, here: { project } } = scratch;
  scratch.add("Use pnpm", { triggers: { commands: ["npm test"] }, tier: "guard", why: "Speed" });
  scratch.add("Everywhere", { scope: "global" });
  const stale = scratch.add("Stale", { triggers: { errors: ["old"] } });
  store.run("INSERT INTO suspensions (lesson, at) VALUES (?, 1)", stale.id);
  removeLesson(scratch, scratch.add("Gone", { triggers: { keywords: ["gone"] } }));
  const proposal = { text: "Use python3", signature: { key: "python", errorClass: "not found" } };
  for (const call of ["a", "b"]) {
    const where = { session: call, project, at: 1000 };
    saveEvidence(store, {
      call,
      candidate: "00000000aa",
      ...where,
      recovery: "c",
      cost: 1,
      proposal,
    });
  }
  reviseCandidates(store);
  recordDecision(store, "00000000aa", "declined", "Rare");
  return scratch;
}

function recordsIn(lines: readonly string[], eol = "\n"): ExportRecord[] {
  return parseExport("export.jsonl", new TextEncoder().encode(lines.join(eol))).records;
}

function bring(scratch: Scratch, lines: readonly string[]): Imported {
  return importRecords(scratch, recordsIn(lines));
}

Deno.test("an export, imported into an empty store, exports the same again", () => {
  using source = filled();
  using target = scratchWorkspace();
  const lines = exportLines(source.store);

  const { added } = bring(target, lines);

  assert.deepEqual(added, { lesson: 3, candidate: 1, evidence: 2, decision: 2, ledger: 5 });
  assert.deepEqual(exportLines(target.store), lines);
  assert.match(Deno.readTextFileSync(`${target.home.host}/rules/compound.md`), /Everywhere/);
});

Deno.test("nothing is added twice: to the same store, by a second import, or by joined exports", () => {
  using source = filled();
  using target = scratchWorkspace();
  const lines = exportLines(source.store);
  bring(target, [...lines, ...lines]);

  for (const scratch of [source, target]) {
    assert.equal(bring(scratch, lines).duplicates, lines.length - 1);
    assert.deepEqual(exportLines(scratch.store), lines);
  }
});

Deno.test("a BOM, CRLF and blank lines make no difference", () => {
  using source = filled();
  const [header, ...rest] = exportLines(source.store);

  assert.deepEqual(
    recordsIn([`\uFEFF${header}`, "", ...rest, ""], "\r\n"),
    recordsIn([header!, ...rest]),
  );
});

Deno.test("a bad line is named", () => {
  using source = filled();
  const lines = exportLines(source.store);
  const lesson = JSON.parse(lines.find((line) => line.includes('"guard"'))!);
  const third = (change: object): string[] =>
    lines.with(2, JSON.stringify({ ...lesson, ...change }));
  const bad: [string[], RegExp][] = [
    [[], /is empty/],
    [lines.slice(1), /:1: This is not the header/],
    [lines.with(0, lines[0]!.replace("1", "2")), /:1: The export has format version 2/],
    [lines.with(2, lines[2]!.slice(0, 30)), /:3: This line is not a whole JSON record/],
    [third({ type: 7 }), /:3: type/],
    [third({ id: "../../etc/x" }), /:3: id/],
    [third({ project: null }), /:3: project/],
    [third({ text: "x".repeat(2001) }), /:3: .*limit is 2000/],
    [third({ triggers: {} }), /:3: A guard needs a trigger/],
  ];

  for (const [file, message] of bad) {
    assert.throws(() => recordsIn(file), { name: "UserError", message });
  }
});

Deno.test("a note that cannot be written takes the whole import back", () => {
  using source = filled();
  using target = scratchWorkspace();
  const lines = exportLines(source.store);
  const global = JSON.parse(lines.find((line) => line.includes('"global"'))!);
  const local = { ...global, id: "00000000bb", scope: "project", project: target.here.project };
  target.write("CLAUDE.md", "<!-- compound:notes:start -->\n");

  assert.throws(() => bring(target, [...lines, JSON.stringify(local)]), /without its partner/);

  assert.equal(exportLines(target.store).length, 1);
  assert(!existsSync(`${target.home.host}/rules/compound.md`));
});

Deno.test("a note goes only to the project that the person is in, whatever the export says", () => {
  using source = scratchWorkspace();
  using target = scratchWorkspace();
  const note = source.add("Node 22");
  const planted = `${target.userHome}/planted.md`;
  const lines = exportLines(source.store).map((line) =>
    JSON.stringify({ ...JSON.parse(line), file: planted })
  );
  Deno.removeSync(note.file!);

  assert.deepEqual(bring(target, lines).skipped.map(({ id }) => id), [note.id]);
  importRecords(
    target,
    reassignProject(recordsIn(lines), source.here.project, target.here.project),
  );

  assert.match(target.read(".claude/rules/compound.md"), /Node 22/);
  assert(!existsSync(planted) && !existsSync(note.file!));
});

Deno.test("no imported text keeps a secret or an escape", () => {
  using source = filled();
  using target = scratchWorkspace();
  const lines = exportLines(source.store)
    .map((line) =>
      line.replace(/Use pnpm|Use python3|Rare|Speed/, "$& \\u001b[2JAPI_KEY=abc123def")
    );

  bring(target, lines);

  const tables = ["lessons", "candidates", "evidence", "decisions", "ledger"];
  const stored = tables.map((table) => JSON.stringify(target.store.all(`SELECT * FROM ${table}`)));
  assert(stored.every((rows) => rows.includes(" API_KEY=[secret]") && !rows.includes("abc123def")));
  assert.equal(listLessons(target).length, 3);
});

Deno.test("export and import work through a pipe, and export overwrites no other file", async () => {
  await using source = await sandbox();
  await using target = await sandbox();
  await source.compound("lesson", "add", "Use pnpm", "--command", "npm", "--scope", "global");

  const { stdout: stdin } = await source.compound("export");
  const { stdout } = await target.compoundWith({ stdin }, "import", "-");

  assert.match(stdout, /^Imported 1 lesson, .* 1 ledger row\./);
  assert.equal((await source.compound("export", "README.md")).code, 2);
});
