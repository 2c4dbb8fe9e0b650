import assert from "node:assert/strict";
import { ReplayStore } from "../../../lib/session/replay/replay_store.ts";

const VALUE = "SELECT value FROM meta WHERE key = ?";

Deno.test("an answer is used again until a table that it came from is written to", () => {
  using store = new ReplayStore();
  store.run("INSERT INTO meta VALUES ('a', 1)");
  const first = store.get(VALUE, "a");

  store.run("INSERT INTO stale_candidates VALUES ('a')");
  store.run("INSERT OR IGNORE INTO meta VALUES ('a', 2)");

  assert.equal(store.get(VALUE, "a"), first);
  assert.equal(store.get(VALUE, "b"), undefined);
  assert.throws(() => Object.assign(first!, { value: 2 }), TypeError);
});

Deno.test("every way to write shows in the next answer, through any table of a query", () => {
  using store = new ReplayStore();
  const sql = "SELECT value FROM stale_candidates JOIN meta ON key = id LIMIT ?";
  const expect = (value: number | undefined): void => {
    assert.equal(store.get<{ value: number }>(sql, 1)?.value, value);
    assert.equal(store.all<{ value: number }>(sql, 1).pop()?.value, value);
  };
  store.run("INSERT INTO meta VALUES ('a', 1)");
  expect(undefined);

  store.run("INSERT INTO stale_candidates VALUES ('a')");
  expect(1);
  store.all("UPDATE meta SET value = 2 WHERE key = 'a' RETURNING key");
  expect(2);
  store.exec("REPLACE INTO meta VALUES ('a', 3)");
  expect(3);
  store.get("WITH gone AS (SELECT 'a') DELETE FROM meta WHERE key IN gone RETURNING key");
  expect(undefined);
});

Deno.test("nothing in the schema reads or writes a table that a statement does not name", () => {
  using store = new ReplayStore();

  const indirect = store.all<{ type: string; sql: string | null }>("SELECT * FROM sqlite_schema")
    .filter(({ type, sql }) =>
      type === "view" || /\bREFERENCES\b|\bVIRTUAL TABLE\b/i.test(sql ?? "") ||
      type === "trigger" && /\bBEGIN\b[^]*\b(?:INSERT|REPLACE|UPDATE|DELETE)\b/i.test(sql!)
    );

  assert.deepEqual(indirect, []);
});
