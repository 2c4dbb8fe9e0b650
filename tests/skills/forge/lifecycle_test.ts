import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { clearForge, failForge, reapForges } from "../../../lib/skills/forge/close.ts";
import { LINGER_MS, STALE_MS } from "../../../lib/skills/forge/forge.ts";
import { checkedLine, checkedName, checkedNumber } from "../../../lib/skills/forge/input.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { escalate, recordRound, stepForge } from "../../../lib/skills/forge/progress.ts";
import { activeForges, forgeById, forgesToShow } from "../../../lib/skills/forge/records.ts";
import { findForge, forgeToClose } from "../../../lib/skills/forge/target.ts";
import type { Store } from "../../../lib/store/store.ts";
import { live } from "../../support/live.ts";
import { drafted, finish, kinds, makeIdle, read, refused, start, write } from "./support.ts";

const CONVERGING = { ground: "converging", cut: null } as const;
const NARROWED = { ground: "narrowed", cut: "signing" } as const;

function round(store: Store, blocking: number) {
  return recordRound(store, undefined, { blocking, total: 9, subsystems: null, shapes: null });
}

Deno.test("absurd numbers, names and texts are refused", () => {
  for (const typed of ["-1", "1.5", "1e3", "0x10", "", " 6", "1000", "9".repeat(400), undefined]) {
    refused(() => checkedNumber("N", typed), /whole number from 0 to 999/);
  }
  for (const name of ["a\nb", "a\tb", "\x1b[31mred", "a\u202eb", "a\u2028b"]) {
    refused(() => checkedName(name), /control character/);
  }
  refused(() => checkedName("  "), /empty/);
  refused(() => checkedName("x".repeat(65)), /longer than 64/);
  refused(() => checkedLine("WHY", "x".repeat(2001)), /longer than 2,000/);
  assert.equal(checkedLine("PHASE", "one\n\x1b[2Jtwo"), "one two");
});

Deno.test("names that sanitise alike are forges of their own, and an active name is taken", async () => {
  await using box = await live();
  const names = ["a/b", "a b", "A-B", "../..", "发布标签", "𠮷".repeat(64)];

  const forges = names.map((name) => start(box.workspace, name));

  assert.equal(new Set(forges.map(({ directory }) => directory)).size, names.length);
  assert(forges.every(({ directory }) => join(directory, "..") === join(box.project, ".compound")));
  refused(() => start(box.workspace, "a b"), /already active/);
  refused(() => findForge(box.store, undefined), /6 forges are active: .*"a b".*list.*clear/);
});

Deno.test("a forge's folder is private, ignored by git, never under .claude, and gone at the end", async () => {
  await using box = await live();
  const forge = start(box.workspace, "tag", { cwd: join(box.project, ".claude/skills/old") });
  write(join(forge.directory, "brief.md"), "The brief");

  assert.equal(forge.directory, join(box.project, ".compound", `tag-${forge.id}`));
  assert.equal(Deno.statSync(forge.directory).mode! & 0o777, 0o700);
  assert.equal(await box.git("status", "--porcelain"), "");
  const { archive } = clearForge(box.workspace, forge);

  assert.equal(read(archive!, "brief.md"), "The brief");
  assert(!existsSync(join(box.project, ".compound")));
});

Deno.test("a step past the budget is kept, done never lowers it, and a closed forge takes none", async () => {
  await using box = await live();
  const short = drafted(box.workspace, "short");
  assert.equal(finish(box.workspace, short).forge.step, 6);
  const long = drafted(box.workspace, "long");

  assert.equal(stepForge(box.store, undefined, 9, "still going").name, "long");

  assert.equal(finish(box.workspace, long).forge.step, 9);
  refused(() => stepForge(box.store, "long", 10, "more"), /closed \(done\)/);
  refused(() => stepForge(box.store, undefined, 10, "more"), /No forge is active/);
});

Deno.test("a third round is refused, writes nothing and names the options", async () => {
  await using box = await live();
  const { id } = start(box.workspace);
  round(box.store, 4);
  round(box.store, 2);
  const before = [forgeById(box.store, id), kinds(box.workspace)];

  refused(() => round(box.store, 1), /--converging.*--narrowed.*forge done.*forge fail/, 3);

  assert.deepEqual([forgeById(box.store, id), kinds(box.workspace)], before);
  refused(() => round(box.store, 10), /--blocking 10 is more than --total 9/);
});

Deno.test("the last round says what can follow, and no escalation is offered that would be refused", async () => {
  await using box = await live();
  start(box.workspace);
  assert.equal(round(box.store, 3).options, undefined);
  refused(() => escalate(box.store, "tag", CONVERGING), /convergence\. It still has 1 round/, 4);

  assert.match(round(box.store, 3).options!, /^For another round, run `[^`]*--narrowed/);
  escalate(box.store, "tag", NARROWED);

  assert.match(round(box.store, 3).options!, /^No more can be granted/);
  refused(() => escalate(box.store, "tag", CONVERGING), /did not fall.*No more can be granted/, 4);
});

Deno.test("each fall in blocking findings earns one round, up to two", async () => {
  await using box = await live();
  start(box.workspace);
  round(box.store, 4);
  refused(() => escalate(box.store, "tag", CONVERGING), /two rounds/, 4);
  round(box.store, 3);

  assert.equal(escalate(box.store, "tag", CONVERGING).steps, 8);
  refused(() => escalate(box.store, "tag", CONVERGING), /already earned/, 4);
  round(box.store, 2);
  escalate(box.store, "tag", CONVERGING);
  round(box.store, 1);

  refused(() => escalate(box.store, "tag", NARROWED), /its 2 extra rounds/, 4);
  refused(() => round(box.store, 0), /No more can be granted/, 3);
  assert.deepEqual(
    rowsOf(box.store, ["escalate"]).map((row) => [row.counts, row.budgetBefore, row.budgetAfter]),
    [[[4, 3], 2, 3], [[4, 3, 2], 3, 4]],
  );
});

Deno.test("level findings earn no round, narrowing earns one, and the outcome counts those recorded", async () => {
  await using box = await live();
  const forge = start(box.workspace);
  round(box.store, 3);
  round(box.store, 3);

  refused(() => escalate(box.store, "tag", CONVERGING), /did not fall: 3, then 3/, 4);
  escalate(box.store, "tag", NARROWED);
  refused(() => escalate(box.store, "tag", NARROWED), /once already/, 4);

  failForge(box.workspace, forge, "Too broad");
  assert.deepEqual(rowsOf(box.store, ["fail"]).map((row) => [row.rounds, row.budget]), [[2, 3]]);
  start(box.workspace);
  assert.equal(round(box.store, 5).round, 1);
});

Deno.test("a failed draft is quarantined, and the agents' signed sections are kept", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  const signed = "## Builder\n\nIt is fine.\n\n## Reviewer\n\nIt is not.\n";
  write(join(forge.directory, "WHY-ARCHIVED.md"), signed);

  const { archive } = failForge(box.workspace, forge, "They disagree");
  failForge(box.workspace, forge, "A second thought");

  const why = read(archive!, "WHY-ARCHIVED.md");
  assert(why.startsWith(signed));
  assert.match(
    why.slice(signed.length),
    /^\n## The forge failed \(compound, .*\n\nThey disagree\n$/,
  );
  assert.match(read(archive!, "tag/SKILL.md"), /Run the steps/);
  assert(!existsSync(forge.directory));
});

Deno.test("a late closer never touches the forge that was started in its target's place", async () => {
  await using box = await live();
  const first = drafted(box.workspace);
  box.store.run("UPDATE forges SET started = started - 2000");
  const began = Date.now() - 1000;
  failForge(box.workspace, first, "No good");
  const second = drafted(box.workspace);

  for (const name of ["tag", undefined]) {
    assert.equal(forgeToClose(box.store, name, began).id, first.id);
    assert.equal(forgeToClose(box.store, name, Date.now()).id, second.id);
  }
  assert(finish(box.workspace, first).late && clearForge(box.workspace, first).late);

  assert.deepEqual(kinds(box.workspace), ["start", "fail", "start"]);
  assert.deepEqual(activeForges(box.store).map(({ id }) => id), [second.id]);
  assert(existsSync(second.directory) && !existsSync(join(box.project, ".claude")));
});

Deno.test("only stale forges are reaped, by reap or by a start of their name", async () => {
  await using box = await live();
  const [old, busy, woken] = ["old", "busy", "woken"].map((name) => start(box.workspace, name));
  makeIdle(box.workspace, old!);
  makeIdle(box.workspace, woken!);
  makeIdle(box.workspace, busy!, STALE_MS - 600_000);
  const seen = activeForges(box.store);
  stepForge(box.store, "woken", 2, "back");

  assert.deepEqual(reapForges(box.workspace, seen).map(({ forge }) => forge.name), ["old"]);
  makeIdle(box.workspace, busy!);
  start(box.workspace, "busy");

  const failed = rowsOf(box.store, ["fail"]).map(({ forge, reaped }) => [forge, reaped]);
  assert.deepEqual(failed, [[old!.id, true], [busy!.id, true]]);
});

Deno.test("a forge from a lesson continues its lineage", async () => {
  await using box = await live();
  const lesson = box.lesson("Tag from main", { lineage: "abcdef0123" });

  assert.equal(start(box.workspace, "tag", { from: "ABCD" }).lineage, "abcdef0123");

  assert.equal(rowsOf(box.store, ["start"])[0]!.from, lesson.id);
  refused(() => start(box.workspace, "other", { from: "ffff" }), /No lesson or candidate/);
});

Deno.test("a closed forge is shown for a minute, unless it was cleared or started again", async () => {
  await using box = await live();
  failForge(box.workspace, start(box.workspace, "failed"), "No");
  clearForge(box.workspace, start(box.workspace, "cleared"));
  failForge(box.workspace, start(box.workspace, "again"), "No");
  start(box.workspace, "again");
  const shown = (now: number) =>
    forgesToShow(box.store, now).map(({ name, status }) => `${name} ${status}`).sort();

  assert.deepEqual(shown(Date.now()), ["again active", "failed failed"]);
  assert.deepEqual(shown(Date.now() + LINGER_MS), ["again active"]);
});
