import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { newReadProgress, readOn } from "../../../lib/gates/claims/reading.ts";
import { MAX_REFUSALS } from "../../../lib/gates/gate.ts";
import { sweep } from "../../../lib/store/sweep.ts";
import { live } from "../../support/live.ts";
import { transcript } from "../../support/transcripts.ts";
import { claimSession, gateActions } from "./session.ts";

const INVENTED = "There are 1,495 rows.";

Deno.test("a turn is held once for all its claims, even if the host never says so", async () => {
  await using box = await live();
  const { stop, told } = claimSession(box);
  const turn = { prompt_id: "one" };
  told.edit("a.ts");

  assert.match(await stop("All 1,495 tests pass.", turn) ?? "", /1,495[^]*a\.ts/);
  assert.equal(await stop("All 1,495 tests pass.", turn), undefined);
  assert.equal(await stop("All 1,496 tests pass.", turn), undefined);
  assert.deepEqual(gateActions(box), ["refused", "refused"]);
});

Deno.test("a turn that one check held is not held again by the other", async () => {
  await using box = await live();
  const { stop, told } = claimSession(box);
  told.edit("a.ts");

  assert(await stop(INVENTED, { prompt_id: "one" }));
  assert.equal(await stop("All tests pass.", { prompt_id: "one" }), undefined);
});

Deno.test("a gate that is never satisfied gives up", async () => {
  await using box = await live();
  const { stop } = claimSession(box);
  const reasons = [];
  for (let turn = 0; turn < 12; turn++) reasons.push(await stop(INVENTED));

  assert.equal(reasons.filter(Boolean).length, MAX_REFUSALS);
});

Deno.test("a stop passes when it is a repeat or waits for background work", async () => {
  await using box = await live();
  const { stop } = claimSession(box);

  assert.equal(await stop(INVENTED, { stop_hook_active: true }), undefined);
  assert.equal(await stop(INVENTED, { background_tasks: [{ status: "running" }] }), undefined);
  assert(await stop(INVENTED, { background_tasks: [{ status: "completed" }] }));
});

Deno.test("questions, quotes, an honest account and turns with no edit are never held", async () => {
  await using box = await live();
  const { stop, told } = claimSession(box);
  told.edit("a.ts");
  for (const text of ["Do the tests pass?", 'You wrote "tests pass".', "Tests were not run."]) {
    assert.equal(await stop(text), undefined, text);
  }
  const waiting = { background_tasks: [{ status: "running" }] };
  assert.equal(await stop("All tests pass.", waiting), undefined);
  assert(await stop("All tests pass."));

  told.prompt("Where do we stand?");
  assert.equal(await stop("All tests pass."), undefined);
});

Deno.test("a check that logs only records, and one that is off does nothing", async () => {
  await using box = await live();
  box.configure({ "gates.claim_figures": "log", "gates.claim_tests": "off" });
  const { stop, told } = claimSession(box);
  told.edit("a.ts");

  assert.equal(await stop("All 1,495 tests pass."), undefined);
  assert.deepEqual(gateActions(box), ["would_refuse"]);
});

Deno.test("a commit message is denied once, and a test just before it backs it", async () => {
  await using box = await live();
  const { commit, told } = claimSession(box);
  told.edit("a.ts");

  assert.match(await commit("git commit -m 'Add 1495 rows'") ?? "", /commit message states 1495/);
  assert.equal(await commit("git add . && git commit -m 'Add 1495 rows'"), undefined);
  assert.equal(await commit("npm test && git commit -m 'Fix it; tests pass'"), undefined);
  assert.match(await commit("git commit -m 'Fix it; tests pass' && npm test") ?? "", /a\.ts/);
});

Deno.test("the reason names the provenance skill once that is installed", async () => {
  await using box = await live();
  const { stop } = claimSession(box);
  assert.doesNotMatch((await stop(INVENTED))!, /claim-provenance/);

  Deno.mkdirSync(join(box.host, "skills/claim-provenance"), { recursive: true });
  Deno.writeTextFileSync(join(box.host, "skills/claim-provenance/SKILL.md"), "");
  assert.match((await stop(INVENTED))!, /claim-provenance/);
});

Deno.test("there is no finding without a transcript, or while it lacks a result", async () => {
  await using box = await live();
  const missing = claimSession(box);
  assert.equal(await missing.reasonFor(missing.build.stop(INVENTED)), undefined);

  const open = claimSession(box);
  await open.commit("wc -l rows");
  assert.equal(await open.reasonFor(open.build.stop(INVENTED)), undefined);

  const behind = claimSession(box);
  behind.told.write(box.projects);
  await box.send(behind.build.afterBash("wc -l rows", { output: "1495" }));
  assert.equal(await behind.reasonFor(behind.build.stop(INVENTED)), undefined);
});

Deno.test("a transcript is read once, in as many goes as it takes", async () => {
  await using box = await live();
  const told = transcript({ cwd: box.project }).bash("count", "311");
  const [path, reading, figures] = [told.write(box.projects), newReadProgress(), [] as number[]];
  const read = (deadline?: number) =>
    readOn(reading, path, {
      onFact: (fact) => fact.type === "figures" && figures.push(...fact.figures),
    }, deadline);

  assert.deepEqual([read(0), figures], [false, []]);
  assert.deepEqual([read(), figures], [true, [311]]);
  const added = told.bash("count", "312").toString().slice(Deno.statSync(path).size);
  for (const piece of [added.slice(0, -50), added.slice(-50, -1), "\n"]) {
    Deno.writeTextFileSync(path, piece, { append: true });
    read();
  }
  assert.deepEqual(figures, [311, 312]);

  transcript({ cwd: box.project, session: told.session }).bash("count", "313")
    .say("Longer. ".repeat(999)).write(box.projects);
  assert.deepEqual([read(), figures], [true, [311, 312, 313]]);
});

Deno.test("the gate keeps no command, output or long number, and what it keeps expires", async () => {
  await using box = await live();
  const { stop, commit, told, build } = claimSession(box);
  told.bash("unlock --with sesame", "swordfish 73915528");
  await commit("git commit -m 'Add 311 sesame seeds'");
  await stop(INVENTED);
  const kept = () =>
    ["claim_readings", "claim_figures"].flatMap((table) => box.store.all(`SELECT * FROM ${table}`));

  assert.doesNotMatch(JSON.stringify(kept()), /sesame|swordfish|73915528/);
  for (const { name, isFile } of Deno.readDirSync(box.state)) {
    if (!isFile) continue;
    assert.doesNotMatch(Deno.readTextFileSync(join(box.state, name)), /swordfish|73915528/, name);
  }
  const later = { historyDays: 365, now: Date.now() + 8 * DAY_MS };
  sweep(box.store, { historyDays: 365 });
  sweep(box.store, { ...later, liveSession: build.session });
  assert.equal(kept().length, 2);
  sweep(box.store, later);
  assert.deepEqual(kept(), []);
});

Deno.test("a session that was read when only evidence was kept goes on with it", async () => {
  await using box = await live();
  const { stop, told } = claimSession(box);
  told.bash("count", "311");
  await stop("There are 311 rows.");
  box.store.run("UPDATE claim_figures SET figures = substr(figures, 1, 16384)");
  told.bash("./seed 145");

  assert.match(await stop("311 rows, 313 files. I seeded 145 orders.") ?? "", /states 313, which/);
});

Deno.test("a figure from the start of a 100 MB session counts at its end", async () => {
  await using box = await live();
  const { stop, told, build } = claimSession(box);
  const path = told.bash("wc -l rows", "73915 rows").write(box.projects);
  const filler = transcript({ cwd: box.project, session: told.session })
    .tool("Read", { file_path: "a.txt" }, "Some words, and 311 more.\n".repeat(2000)).toString();
  while (Deno.statSync(path).size < 100e6) {
    Deno.writeTextFileSync(path, filler.repeat(50), { append: true });
  }
  await box.send(build.sessionStart({ source: "resume" }));

  // On a busy machine the reading takes more than one turn, and until then nothing is refused.
  let reason;
  for (let turn = 0; turn < 100 && !reason; turn++) {
    reason = await stop("73,915 rows, 73,916 cells");
  }
  assert.match(reason ?? "", /states 73,916, which/);
});
