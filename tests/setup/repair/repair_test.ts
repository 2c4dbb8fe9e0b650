import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { draftLesson } from "../../../lib/learn/lessons/draft.ts";
import { addLesson } from "../../../lib/learn/lessons/keep.ts";
import { repairStore } from "../../../lib/setup/repair/repair.ts";
import { damageIn } from "../../../lib/store/damage.ts";
import { openStore, storePath } from "../../../lib/store/open.ts";
import { scratchWorkspace } from "../../learn/lessons/scratch_workspace.ts";
import { inCheckout } from "../../support/checkout.ts";
import { leavesOf, overwrite, PAGE } from "./damage.ts";

const LESSONS = 200;

/** A closed store whose tables run to many pages, and whose last pages hold only calls' claims. */
function closedStore() {
  const scratch = scratchWorkspace();
  scratch.store.transaction(() => {
    for (let n = 0; n < LESSONS; n++) {
      scratch.add(`Lesson ${n}`, { triggers: { errors: [`e${n}`] } });
    }
    for (let n = 0; n < 300; n++) {
      scratch.store.run(
        "INSERT INTO decisions VALUES (?, 'declined', 1, ?)",
        `c${n}`,
        "x".repeat(50),
      );
    }
    for (let n = 0; n < 99; n++) {
      scratch.store.run("INSERT INTO claims VALUES (?, '', ?, 1)", `s${n}`, "x".repeat(500));
    }
  });
  scratch.store[Symbol.dispose]();
  return { ...scratch, path: storePath(scratch.home.state) };
}

function rowsIn(state: string) {
  using store = openStore(state);
  return {
    lessons: store.all("SELECT * FROM lessons ORDER BY id"),
    triggers: store.all("SELECT * FROM triggers"),
    decisions: store.all("SELECT * FROM decisions"),
    ledger: store.all("SELECT at, kind, lineage, detail FROM ledger ORDER BY id"),
  };
}

/** Puts back a log from before the last lessons were added, as a restore of some files would. */
function staleLog(path: string): void {
  const whole = Deno.readFileSync(path);
  const database = new DatabaseSync(path);
  database.exec("DELETE FROM lessons WHERE rowid > 50");
  const log = Deno.readFileSync(`${path}-wal`);
  database.close();
  Deno.writeFileSync(path, whole);
  Deno.writeFileSync(`${path}-wal`, log);
  overwrite(path, PAGE, PAGE);
}

const WITHOUT_LOSS: Record<string, (path: string) => void> = {
  "its first bytes": (path) => overwrite(path, 0, 16),
  "its first page": (path) => overwrite(path, 0, PAGE),
  "a page of its schema": (path) => overwrite(path, leavesOf(path, "sqlite_schema")[0]!.at, PAGE),
  "an index": (path) => overwrite(path, leavesOf(path, "ledger_by_kind")[0]!.at, PAGE),
  "the index of triggers": (path) => overwrite(path, leavesOf(path, "triggers")[0]!.at, PAGE),
  "its end, in the middle of a page": (path) =>
    Deno.truncateSync(path, Deno.statSync(path).size - 9000),
  "a page, beside a log that is not its own": staleLog,
};

for (const [part, damage] of Object.entries(WITHOUT_LOSS)) {
  Deno.test(`a repair brings back every row of a store that lost ${part}`, () => {
    using box = closedStore();
    const before = rowsIn(box.home.state);
    damage(box.path);
    const damaged = Deno.readFileSync(box.path);

    const [repair, ...others] = repairStore(box.home);

    assert.deepEqual([repair!.restored.lessons, others], [LESSONS, []]);
    assert.deepEqual(rowsIn(box.home.state), before);
    assert.equal(damageIn(box.home.state), undefined);
    assert.deepEqual(Deno.readFileSync(repair!.keptAs), damaged);
    assert.deepEqual(repairStore(box.home), []);
  });
}

for (const table of ["lessons", "ledger", "decisions"] as const) {
  Deno.test(`a lost page of ${table} costs only its own rows, and the repair says so`, () => {
    using box = closedStore();
    const { length } = rowsIn(box.home.state)[table];
    const page = leavesOf(box.path, table)[2]!;
    overwrite(box.path, page.at, PAGE);

    const [repair] = repairStore(box.home);

    assert.deepEqual(repair!.incomplete, [table]);
    assert.equal(rowsIn(box.home.state)[table].length, length - page.rows);
  });
}

Deno.test("a repair keeps what was added since the damage, and adds nothing twice", () => {
  using box = closedStore();
  overwrite(box.path, 0, 16);
  let keptAs = "";
  {
    using store = openStore(box.home.state, { onDamage: (path) => keptAs = path });
    addLesson(
      { ...box, store },
      draftLesson({ text: "New", project: "/", triggers: { errors: ["x"] } }),
    );
  }
  Deno.copyFileSync(keptAs, `${box.home.state}/store.damaged-1.db`);

  assert.deepEqual(repairStore(box.home).map(({ restored }) => restored.ledger), [LESSONS, 0]);
  const { lessons, ledger } = rowsIn(box.home.state);
  assert.deepEqual([lessons.length, ledger.length], [LESSONS + 1, LESSONS + 1]);
});

Deno.test("a file with nothing left in it is kept, and every table is named as lost", () => {
  using box = closedStore();
  overwrite(box.path, 0, Infinity);

  const [repair] = repairStore(box.home);

  assert.deepEqual(repair!.incomplete, Object.keys(repair!.restored));
  assert.deepEqual(new Set(Object.values(repair!.restored)), new Set([0]));
  assert.match(namesIn(box.home.state).join(), /^store\.db,store\.made,store\.salvaged-\d+\.db$/);
});

for (const name of namesIn(inCheckout("tests/store/released")).filter((n) => n.endsWith(".db"))) {
  Deno.test(`the lessons of a released store, ${name}, outlive its first page`, () => {
    using box = scratchWorkspace();
    box.store[Symbol.dispose]();
    const path = storePath(box.home.state);
    Deno.copyFileSync(inCheckout(`tests/store/released/${name}`), path);
    const before = rowsIn(box.home.state);
    overwrite(path, 0, PAGE);

    repairStore(box.home);

    assert.deepEqual(rowsIn(box.home.state), before);
  });
}
