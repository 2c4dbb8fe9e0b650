import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { filesUnder } from "../../../lib/base/files/entries.ts";
import { textFile, writeItems } from "../../../lib/base/files/tree.ts";
import { MASK } from "../../../lib/base/mask.ts";
import { openOtherIndex } from "../../../lib/learn/history/other_indexes.ts";
import { updateThemes } from "../../../lib/learn/queue/themes.ts";
import { scan } from "../../../lib/learn/scan/scan.ts";
import { logHookError } from "../../../lib/session/live/hook_log.ts";
import { forget, type Forgotten } from "../../../lib/setup/forget/forget.ts";
import { readManifest, updateManifest } from "../../../lib/setup/install/manifest.ts";
import { exportLines } from "../../../lib/setup/transfer/export.ts";
import { importRecords } from "../../../lib/setup/transfer/import.ts";
import { parseExport } from "../../../lib/setup/transfer/parse.ts";
import { damageIn } from "../../../lib/store/damage.ts";
import { fingerprintOf, scrubberOf } from "../../../lib/store/forgotten.ts";
import { appendToLedger } from "../../../lib/store/ledger.ts";
import { openStore, storePath } from "../../../lib/store/open.ts";
import { type Live, live } from "../../support/live.ts";
import { transcript } from "../../support/transcripts.ts";

/** No rule of masking knows it, and JSON escapes it. */
const TEXT = 'Heron"Vale\\Müller';
const TRACE = /heron|vale\\/i;

function holders({ state }: Live, trace: RegExp = TRACE): string[] {
  return filesUnder(dirname(state)).filter((path) => trace.test(Deno.readTextFileSync(path)));
}

function forgetIn(box: Live, text: string): Forgotten {
  box.store[Symbol.dispose]();
  return forget(box.workspace.home, text);
}

Deno.test("no file of compound's holds a forgotten text, and the person's own are named", async () => {
  await using box = await live();
  const { store, state, workspace: { home } } = box;
  const session = await box.session();
  await session.fails(`deploy '${TEXT}'`, `error: no such client ${TEXT}`);
  const reminder = box.lesson(`Bill ${TEXT} monthly`, { triggers: { keywords: [TEXT] } });
  const note = box.lesson(`Ask ${TEXT} first`, { tier: "note" });
  box.lesson("Another note, which makes a backup of the first", { tier: "note" });
  appendToLedger(store, "later", "a", { quoted: JSON.stringify({ text: TEXT.toUpperCase() }) });
  store.exec("CREATE TABLE later (word TEXT PRIMARY KEY, n INTEGER) WITHOUT ROWID");
  store.run("INSERT INTO later VALUES (?, 1), (?, 2), (?, 3)", TEXT, TEXT.toLowerCase(), "kept");
  store.run("INSERT INTO decisions VALUES ('freed', 'declined', 1, ?)", `${TEXT} `.repeat(2000));
  store.run("DELETE FROM decisions");
  for (const copy of ["v3-1", "salvaged-1"]) {
    store.run("VACUUM INTO ?", join(state, `store.${copy}.db`));
  }
  {
    using index = openOtherIndex(store, state, "/elsewhere");
    appendToLedger(index, "later", "a", { text: TEXT });
  }
  logHookError(state, "call", new Error(`Cannot read ${TEXT}`));
  writeItems(join(state, "../archive"), [textFile("forges/a/brief.md", `You said: ${TEXT}`)]);
  Deno.mkdirSync(home.app);
  updateManifest(home, ({ edits }) => edits["CLAUDE.md"] = { original: TEXT, written: "" });
  assert(holders(box).length >= 7);

  const { ownFiles, lessons, remaining } = forgetIn(box, TEXT);

  assert.deepEqual([holders(box), remaining, damageIn(state)], [[], [], undefined]);
  assert.deepEqual(ownFiles, [note.file]);
  assert(lessons.includes(reminder.id));
  assert.deepEqual(readManifest(home).edits, {});
  using after = openStore(state);
  const { text } = after.get<{ text: string }>(
    "SELECT text FROM lessons WHERE id = ?",
    reminder.id,
  )!;
  assert.equal(text, `Bill ${MASK} monthly`);
  assert.equal(after.all("SELECT 1 FROM later").length, 2);
  assert.throws(() => after.run("UPDATE ledger SET detail = '{}'"), /append-only/);
});

Deno.test("a forgotten text is not stored again, in the store, another index or the log", async () => {
  await using box = await live();
  forgetIn(box, TEXT);

  {
    using store = openStore(box.state);
    using index = openOtherIndex(store, box.state, "/elsewhere");
    for (const each of [store, index]) {
      appendToLedger(each, "later", "a", { text: `Ask ${TEXT.toLowerCase()}.`, n: 1 });
      const { detail } = each.get<{ detail: string }>("SELECT detail FROM ledger")!;
      assert.deepEqual(JSON.parse(detail), { text: `Ask ${MASK}.`, n: 1 });
    }
    logHookError(box.state, "call", new Error(TEXT));
  }

  assert.deepEqual(holders(box), []);
});

Deno.test("themes lose the stems of a forgotten text, and reading the history again adds none", async () => {
  await using box = await live();
  for (const day of ["Monday", "Tuesday", "Friday", "Sunday"]) {
    transcript({ cwd: box.project }).prompt(
      `Export the ${day} invoices for Heronvale and upload them`,
    )
      .bash("./export.sh Heronvale", "ok").write(box.projects);
  }
  const learn = async (): Promise<string[]> => {
    using store = openStore(box.state);
    store.run("UPDATE transcripts SET stamp = NULL, cursor = NULL");
    await scan(store, [box.projects], { depth: "evidence" });
    updateThemes({ index: store, own: store });
    return store.all<{ matcher: string }>("SELECT matcher FROM themes").map(({ matcher }) =>
      matcher
    );
  };
  assert.match((await learn()).join(), /heron/);

  const { ownFiles } = forgetIn(box, "Heronvale");

  assert.deepEqual([holders(box), ownFiles.length], [[], 4]);
  assert.match((await learn()).join(), /invoi/);
  assert.deepEqual(holders(box), []);
});

Deno.test("a text is forgotten where it was cut short, partly masked or put on one line", async () => {
  await using box = await live();
  const text = "the heron account at the harbour\nhas DB_PW=walnut for now";
  const quotes = ["Said: the heron account at…", text.replace("\n", " ").replace("walnut", MASK)];
  appendToLedger(box.store, "later", "a", { quotes });

  forgetIn(box, text);

  assert.deepEqual(holders(box), []);
});

Deno.test("a text is forgotten however it was typed, and where a mask took only a part", async () => {
  const cases = [
    ["O'Heron", "ask O’Heron", `ask ${MASK}`],
    ["“Heron” Ltd", 'ask "Heron" Ltd', `ask ${MASK}`],
    ["Heronstraße", "at HERONSTRASSE 4", `at ${MASK} 4`],
    ["WASSERSTRASSE", "an der Wasserstraße 4", `an der ${MASK} 4`],
    ["林鷺川", "請寄給林鷺川看", `請寄給${MASK}看`],
    ["Vale Heronworks", `ask ${MASK} Heronworks, or Heronworks`, `ask ${MASK}, or Heronworks`],
    ["heron lamp W4lnut", `it is heron lamp ${MASK} now`, `it is ${MASK} now`],
    ["the heron account", `see the ${MASK} account`, `see the ${MASK}`],
  ] as const;
  for (const [text, stored, left] of cases) {
    await using box = await live();
    appendToLedger(box.store, "later", "a", { text: stored });

    assert.equal(forgetIn(box, text).rows, 1, text);

    using store = openStore(box.state);
    appendToLedger(store, "later", "b", { text: stored });
    const rows = store.all<{ text: string }>("SELECT detail ->> 'text' AS text FROM ledger");
    assert.deepEqual(rows.map(({ text }) => text), [left, left]);
  }
});

Deno.test("a damaged store is repaired, and then loses the text too", async () => {
  await using box = await live();
  box.lesson(`Bill ${TEXT} monthly`, { triggers: { keywords: ["bill"] } });
  box.store[Symbol.dispose]();
  Deno.writeFileSync(storePath(box.state), Deno.readFileSync(storePath(box.state)).fill(0, 0, 16));

  const { repairs, files } = forgetIn(box, TEXT);

  assert.equal(repairs[0]!.restored.lessons, 1);
  assert.match(basename(files[0]!), /salvaged/);
  assert.deepEqual(holders(box), []);
});

Deno.test("a text whose removal would break the store is refused", async () => {
  await using box = await live();
  await box.session();
  appendToLedger(box.store, "later", "a", { someField: 1 });
  const refusals = [
    ["a b", /fewer than 6/],
    ["x".repeat(10_001), /more than 10,000/],
    ["Reminder", /own records/],
    ["someField", /own records/],
    [basename(box.root), /part of the path/],
  ] as const;

  for (const [text, cause] of refusals) assert.throws(() => forgetIn(box, text), cause);
  assert.deepEqual(filesUnder(box.state).filter((path) => path.includes("forgotten")), []);
});

Deno.test("scrubbing keeps JSON valid, and finds a text that is JSON itself", () => {
  const scrub = scrubberOf(["739201", '{"pin":"a"}'].map((text) => fingerprintOf(text, "salt")));

  assert.equal(scrub('{"at":1739201,"text":"İ 739201"}'), `{"at":1739201,"text":"İ ${MASK}"}`);
  assert.equal(scrub('{"pin":"a"}'), MASK);
  assert.equal(scrub(JSON.stringify(['so {"pin":"a"}'])), `["so ${MASK}"]`);
});

Deno.test("an export from before adds no second copy of a row that held the text", async () => {
  await using box = await live();
  box.lesson(`Bill ${TEXT} monthly`, { triggers: { commands: ["bill"] } });
  const { records } = parseExport(
    "old",
    new TextEncoder().encode(exportLines(box.store).join("\n")),
  );
  forgetIn(box, TEXT);

  using store = openStore(box.state);
  const { added } = importRecords({ ...box.workspace, store }, records);

  assert(records.some(({ type }) => type === "ledger"));
  assert.deepEqual([added.lesson, added.ledger], [0, 0]);
});
