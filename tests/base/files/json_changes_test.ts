import assert from "node:assert/strict";
import { jsonChanges } from "../../../lib/base/files/json_changes.ts";

function changes(before: unknown, after: unknown): string[] {
  return jsonChanges(before, after)
    .map(({ sign, path, values }) => `${sign}${path.join(".")} ${JSON.stringify(values)}`);
}

Deno.test("a change to JSON names what each place gains and loses, and nothing that stays", () => {
  const before = { model: "opus", hooks: { Stop: [{ a: 1 }, { b: 1 }] }, line: { command: "x" } };
  const after = { model: "opus", hooks: { Stop: [{ a: 1 }, { b: 2 }], End: [1, 2] }, line: {} };

  assert.deepEqual(changes(before, after), [
    '-hooks.Stop [{"b":1}]',
    '+hooks.Stop [{"b":2}]',
    "+hooks.End [1,2]",
    '-line.command ["x"]',
  ]);
  assert.deepEqual(changes(before, structuredClone(before)), []);
});

Deno.test("an empty container that comes or goes, and a change of type, are changes too", () => {
  assert.deepEqual(changes({ a: [], b: null, c: [1] }, { b: {}, c: { d: 1 } }), [
    "-a [[]]",
    "-b [null]",
    "+b [{}]",
    "-c [[1]]",
    '+c [{"d":1}]',
  ]);
});
