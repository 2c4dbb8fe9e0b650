import assert from "node:assert/strict";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { readStatusData } from "../../../lib/session/statusline/status_data.ts";
import type { Parameter, Store } from "../../../lib/store/store.ts";
import { live } from "../../support/live.ts";
import { NOON, putForge } from "./support.ts";

const newsAt = (store: Store, cwd: string, at: number, session = "any") =>
  readStatusData(store, { session, agent: "", cwd, at });

Deno.test("a done forge shows for 30 seconds and a failed one for 60, each on its own clock", async () => {
  await using box = await live();
  putForge(box.store, { name: "a-running" });
  putForge(box.store, { name: "b-done", status: "done", closed: NOON });
  putForge(box.store, { name: "c-failed", status: "failed", closed: NOON - 10_000 });
  putForge(box.store, { name: "d-cleared", status: "cleared", closed: NOON });
  const shown = (second: number) =>
    newsAt(box.store, box.project, NOON + second * 1000).forges.map(({ name }) => name);

  assert.deepEqual(shown(29), ["a-running", "b-done", "c-failed"]);
  assert.deepEqual(shown(30), ["a-running", "c-failed"]);
  assert.deepEqual(shown(49), ["a-running", "c-failed"]);
  assert.deepEqual(shown(50), ["a-running"]);
});

Deno.test("a debt shows in every session of its project, for a day or until it is settled", async () => {
  await using box = await live();
  const [worktree, other] = [await box.worktree("branch"), await box.repository("other")];
  for (const cwd of [box.project, worktree, other]) await box.session({ cwd });
  const { project } = box.workspace.here;
  const done = { project, session: "first", status: "done", closed: NOON, skill: "tag" } as const;
  putForge(box.store, done);
  const owed = (cwd: string, at: number) => newsAt(box.store, cwd, at).untried.map((d) => d.skill);

  assert.deepEqual(owed(`${box.project}/src`, NOON + DAY_MS - 1), ["tag"]);
  assert.deepEqual(owed(worktree, NOON), ["tag"]);
  assert.deepEqual(owed(other, NOON), []);
  assert.deepEqual(owed(box.project, NOON + DAY_MS), []);
  putForge(box.store, { ...done, settled: NOON });
  assert.deepEqual(owed(box.project, NOON), []);
});

Deno.test("a lesson shows for 10 seconds in the session that got it, and never if withheld", async () => {
  await using box = await live();
  const text = "Use pnpm test";
  box.lesson(text, { tier: "reminder", triggers: { commands: ["npm test"] } });
  const session = await box.session();
  await session.ok("npm test");
  const { at } = box.store.get<{ at: number }>("SELECT at FROM deliveries")!;
  const shown = (at: number, id: string) => newsAt(box.store, box.project, at, id).delivery;

  assert.deepEqual(shown(at + 9999, session.id), { form: "reminder", text });
  assert.equal(shown(at + 10_000, session.id), undefined);
  assert.equal(shown(at, "another"), undefined);
  box.store.run("UPDATE deliveries SET form = 'withheld'");
  assert.equal(shown(at, session.id), undefined);
});

Deno.test("a paint reads no table that grows with the history from end to end", async () => {
  await using box = await live();
  box.lesson("Use pnpm test", { tier: "reminder", triggers: { commands: ["npm test"] } });
  const session = await box.session();
  await session.ok("npm test");
  const steps: string[] = [];
  const explaining = (method: "get" | "all") => (sql: string, ...parameters: Parameter[]) => {
    const plan = box.store.all<{ detail: string }>(`EXPLAIN QUERY PLAN ${sql}`, ...parameters);
    steps.push(...plan.map(({ detail }) => detail));
    return box.store[method](sql, ...parameters);
  };
  const spy = { get: explaining("get"), all: explaining("all") } as Store;

  for (const cwd of [box.project, "/nowhere"]) newsAt(spy, cwd, NOON, session.id);

  assert(steps.some((step) => step.startsWith("SEARCH lessons")));
  // Shared lessons are files in checkouts, and the index of running forges holds only those.
  const bounded = /^SCAN (json_each|shared_lessons|forges USING INDEX forges_running)/;
  assert.deepEqual(steps.filter((step) => step.startsWith("SCAN") && !bounded.test(step)), []);
});
