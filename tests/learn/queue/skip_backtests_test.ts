import assert from "node:assert/strict";
import { lastCall } from "../../../lib/learn/history/calls.ts";
import { updateBacktests } from "../../../lib/learn/queue/mine.ts";
import { skipBacktests } from "../../../lib/learn/queue/skip_backtests.ts";
import { scan } from "../../../lib/learn/scan/scan.ts";
import { desk } from "../../report/support.ts";

const MET = ["make", "make test", "CI=1 make", "./bin/make test", "'make' test", "g++ -c"];
const UNMET = ["cargo test", "mak"];

Deno.test("only the backtests whose program no new call names are moved on unrun", async () => {
  using at = desk();
  const { store } = at;
  at.begin().bash("ls").write(at.projects);
  await scan(store, [at.projects]);
  const add = (id: string, command: string, tested: number) =>
    store.run(
      "INSERT INTO candidates (id, source, found, proposal, tested) VALUES (?, 'refusal', 0, ?, ?)",
      ...[id, JSON.stringify({ text: "", command }), tested],
    );
  for (const command of [...MET, ...UNMET]) add(command, command, lastCall(store));
  add("untested", "ls", 0);
  at.begin().bash('cd src && ma"ke" test').bash("g++ -c a.cc").write(at.projects);
  await scan(store, [at.projects]);
  const idsWhere = (test: string) =>
    store.all<{ id: string }>(`SELECT id FROM candidates WHERE ${test} ORDER BY rowid`)
      .map(({ id }) => id);

  skipBacktests(store);

  assert.deepEqual(idsWhere(`tested = ${lastCall(store)}`), UNMET);
  updateBacktests(store);
  assert.deepEqual(idsWhere(`tested < ${lastCall(store)}`), []);
  assert.deepEqual(idsWhere("id IN ('make test', 'mak', 'untested') AND interrupted = 1"), [
    "make test",
    "untested",
  ]);
});
