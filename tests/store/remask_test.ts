import assert from "node:assert/strict";
import { join } from "node:path";
import { filesUnder } from "../../lib/base/files/entries.ts";
import { MASK } from "../../lib/base/mask.ts";
import { openOtherIndex } from "../../lib/learn/history/other_indexes.ts";
import { damageIn } from "../../lib/store/damage.ts";
import { appendToLedger } from "../../lib/store/ledger.ts";
import { openStore } from "../../lib/store/open.ts";
import { needsRemask, remaskAll } from "../../lib/store/remask.ts";
import type { Store } from "../../lib/store/store.ts";
import { sandbox } from "../support/sandbox.ts";

const RANDOM = "kT9vQ2xLp7".repeat(3);
const PROJECT = "/srv/PASS=on";

/** Rows as version 0.2 wrote them. */
function writeUnmasked(store: Store): void {
  store.run("DELETE FROM meta WHERE key = 'masking'");
  store.run(
    `INSERT INTO lessons VALUES ('a', 'a', 'active', 1, 'reminder', 'project', ?, ?, NULL, ?, NULL, 0)`,
    PROJECT,
    "Run `PASS=walnut ./db.sh`",
    JSON.stringify({ commands: ["./db.sh"] }),
  );
  appendToLedger(store, "later", "a", { text: 'DB_PW="walnut" make', project: PROJECT });
  store.run(
    "INSERT INTO decisions VALUES ('freed', 'declined', 1, ?)",
    "Pwd=walnut; ".repeat(2000),
  );
  store.run("DELETE FROM decisions");
}

Deno.test("what an earlier version stored is masked again, in every copy and free page", async () => {
  await using box = await sandbox();
  {
    using store = openStore(box.state);
    using index = openOtherIndex(store, box.state, "/elsewhere");
    assert(!needsRemask(store));
    [store, index].forEach(writeUnmasked);
    assert(needsRemask(store));
    store.run("VACUUM INTO ?", join(box.state, "store.salvaged-1.db"));
    store.run(
      `INSERT INTO calls (indexed, session, agent, place, at, kind, tool, outcome, input, detail)
       VALUES (1, 1, '', 1, 1, 'shell', 'Bash', 'refused', 'deploy', ?)`,
      JSON.stringify({ reason: `Use ${RANDOM} there` }),
    );
    appendToLedger(store, "later", "b", { text: `The user said: Use ${RANDOM}` });
    store.run("VACUUM INTO ?", join(box.state, "store.v3-1.db"));
  }

  remaskAll(box.state);

  const trace = new RegExp(`walnut|${RANDOM}`);
  assert.deepEqual(
    filesUnder(box.state).filter((path) => trace.test(Deno.readTextFileSync(path))),
    [],
  );
  assert.equal(damageIn(box.state), undefined);
  using store = openStore(box.state);
  assert(!needsRemask(store));
  assert.deepEqual({ ...store.get<object>("SELECT text, project FROM lessons") }, {
    text: `Run \`PASS=${MASK} ./db.sh\``,
    project: PROJECT,
  });
  assert.deepEqual(JSON.parse(store.get<{ detail: string }>("SELECT detail FROM ledger")!.detail), {
    text: `DB_PW="${MASK}" make`,
    project: PROJECT,
  });
});
