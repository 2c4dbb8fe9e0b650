import assert from "node:assert/strict";
import { applyObjections } from "../../../lib/gates/apply.ts";
import { enforce } from "../../../lib/gates/gate.ts";
import { failForge } from "../../../lib/skills/forge/close.ts";
import { recordApply, recordVerdict } from "../../../lib/skills/forge/follow_up.ts";
import { UNTRIED_MS, type VERDICTS } from "../../../lib/skills/forge/forge.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { allUntried, untriedInProject } from "../../../lib/skills/forge/records.ts";
import { appendToLedger } from "../../../lib/store/ledger.ts";
import { readSettings } from "../../../lib/store/settings/settings.ts";
import { type Live, live } from "../../support/live.ts";
import { drafted, finish, refused, start } from "./support.ts";

const apply = (box: Live, name = "tag") =>
  recordApply(box.workspace, name, { outcome: "declined", evidence: "Not today", session: null });

function judge(box: Live, verdict: (typeof VERDICTS)[number], more = {}) {
  const given = { verdict, evidence: "CI is green", session: null, force: false, ...more };
  return recordVerdict(box.workspace, "tag", given);
}

function stop(box: Live, session: string, now = Date.now()) {
  const attempt = { session, project: box.project, event: undefined };
  const objections = applyObjections(box.store, session, now);
  return enforce(box.store, attempt, readSettings(box.state), objections);
}

Deno.test("the apply gate refuses once for each skill, only in its session, and for a day", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  assert.equal(stop(box, "forging"), undefined);
  finish(box.workspace, forge);

  assert.equal(stop(box, "another"), undefined);
  assert.equal(stop(box, "forging", Date.now() + UNTRIED_MS), undefined);
  assert.match(stop(box, "forging")!, /"tag".*`compound forge apply --name tag /);
  assert.equal(stop(box, "forging"), undefined);

  finish(box.workspace, drafted(box.workspace, "reset-db"));
  assert.doesNotMatch(stop(box, "forging")!, /"tag"/);
});

Deno.test("at Stop the apply gate blocks once, unless it is off or only logs", async () => {
  for (const [mode, blocks] of [["block", true], ["log", false], ["off", false]] as const) {
    await using box = await live();
    box.configure({ "gates.apply": mode });
    const { build } = await box.session({ session: "forging" });
    finish(box.workspace, drafted(box.workspace));

    const answers = [await box.send(build.stop("Forged.")), await box.send(build.stop("Bye."))];

    assert.deepEqual(answers.map((answer) => answer?.deny ?? false), [blocks, false], mode);
  }
});

Deno.test("a debt belongs to its project, and any outcome settles it", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  assert.equal(untriedInProject(box.store, box.project, Date.now()).length, 1);
  assert.deepEqual(untriedInProject(box.store, "/elsewhere", Date.now()), []);

  apply(box);

  assert.deepEqual([allUntried(box.store), stop(box, "forging")], [[], undefined]);
});

Deno.test("a debt is settled even if the clock was set back", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  const { now } = Date;
  using clock = new DisposableStack();
  clock.defer(() => void (Date.now = now));
  Date.now = () => now() - 3_600_000;

  apply(box);

  assert.deepEqual(allUntried(box.store), []);
});

Deno.test("a verdict needs an apply unless forced, and evidence unless it is UNKNOWN", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  refused(() => apply(box), /still open/);
  finish(box.workspace, forge);

  refused(() => judge(box, "WORKED"), /not been applied/);
  judge(box, "WORKED", { force: true });
  apply(box);
  refused(() => judge(box, "NO-OP", { evidence: null }), /needs --evidence/);
  judge(box, "UNKNOWN", { evidence: null });

  const rows = rowsOf(box.store, ["apply", "verdict"]);
  assert.deepEqual(rows.map((row) => row.kind === "verdict" && row.forced), [true, false, false]);
  assert(rows.every((row) => row.lineage === forge.lineage && row.forge === forge.id));
});

Deno.test("after a failure there is no verdict, but an earlier skill's debt can still be settled", async () => {
  await using box = await live();
  const first = drafted(box.workspace);
  finish(box.workspace, first);
  failForge(box.workspace, start(box.workspace), "No better");

  assert.equal(apply(box).id, first.id);

  refused(() => apply(box), /failed, and left no skill/);
  refused(() => judge(box, "WORKED", { force: true }), /failed/, 5);
});

Deno.test("a verdict records whether the skill was ever seen to run", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  apply(box);
  const use = { skill: "tag", session: "s", typed: false, driver: null };
  const record = (id: string, project: string, ran: boolean) =>
    appendToLedger(box.store, "use", "tag", { ...use, id, project, ran }, Date.now() + 1);

  record("failed", box.project, false);
  record("namesake", "/elsewhere", true);
  judge(box, "WORKED");
  record("real", box.project, true);
  judge(box, "WORKED");

  assert.deepEqual(rowsOf(box.store, ["verdict"]).map(({ useSeen }) => useSeen), [false, true]);
});
