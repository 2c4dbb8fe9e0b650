import assert from "node:assert/strict";
import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { findTranscripts } from "../../../lib/learn/history/find_transcripts.ts";
import {
  findWithSavedListings,
  keepsFolderTimes,
  listingsPath,
  SETTLED_MS,
  WORTH_SAVING,
} from "../../../lib/learn/history/saved_listings.ts";
import { forget } from "../../../lib/setup/forget/forget.ts";
import { pause } from "../../../lib/store/store.ts";
import { type Desk, desk, writeFiles } from "../../report/support.ts";

const stateOf = (at: Desk) => findHome(at.sources.launch.host).state;
const savedText = (at: Desk) => Deno.readTextFileSync(listingsPath(stateOf(at)));
const find = (at: Desk, now = Date.now() + 2 * SETTLED_MS) =>
  findWithSavedListings(at.projects, stateOf(at), now);

function history(folders = WORTH_SAVING): Desk {
  const at = desk();
  for (let n = 0; n < folders; n++) writeFiles(at.projects, { [`shop/${n}/talk-${n}.jsonl`]: "" });
  return at;
}

Deno.test("a folder that has not changed is not listed again", () => {
  using at = history();
  const { files } = find(at);
  Deno.writeTextFileSync(listingsPath(stateOf(at)), savedText(at).replace('"talk-7.jsonl"', ""));

  assert.equal(find(at).files.length, files.length - 1);
});

Deno.test("whatever changes in a history, the saved listings give what a search gives", () => {
  using at = history();
  const inShop = (path: string) => join(at.projects, "shop", path);
  Deno.mkdirSync(inShop("0/empty"));
  writeFiles(at.root, { "outside/linked.jsonl": "" });
  Deno.symlinkSync(join(at.root, "outside"), inShop("1/link"));
  // The folders are only said to have settled, so the next changes must fall in another second.
  pause(1020 - Date.now() % 1000);
  assert.deepEqual(find(at), findTranscripts([at.projects]));

  Deno.writeTextFileSync(inShop("0/empty/first.jsonl"), "");
  writeFiles(at.root, { "outside/another.jsonl": "" });
  Deno.writeTextFileSync(inShop("2/talk-2.jsonl"), "more\n", { append: true });
  Deno.writeTextFileSync(inShop("3/talk-3.meta.json"), "{}");
  Deno.removeSync(inShop("4/talk-4.jsonl"));
  Deno.renameSync(inShop("5/talk-5.jsonl"), inShop("6/moved.jsonl"));
  Deno.removeSync(inShop("7"), { recursive: true });
  Deno.renameSync(inShop("8"), inShop("7"));
  // A program that copies a history puts the folders' times back.
  const { atime, mtime } = Deno.statSync(inShop("9"));
  Deno.writeTextFileSync(inShop("9/copied.jsonl"), "");
  Deno.utimeSync(inShop("9"), atime!, mtime!);

  assert.deepEqual(find(at), findTranscripts([at.projects]));
});

Deno.test("nothing is saved of folders that have just changed, nor of a small history", () => {
  using fresh = history();
  using small = history(WORTH_SAVING / 2);

  find(fresh, Deno.statSync(fresh.projects).ctime!.getTime());
  find(small);

  for (const at of [fresh, small]) assert.throws(() => savedText(at), Deno.errors.NotFound);
});

Deno.test("a file that is younger than its folder's last change shows that the disk keeps no such time", () => {
  const isKept = (born: number) =>
    keepsFolderTimes([["/shop", 5000, [["a.jsonl"], [], [], false]]], {
      files: [{ path: "/shop/a.jsonl", size: 0, modified: born, born, lacksNote: true }],
      unreadable: [],
    });

  assert.deepEqual([isKept(1000), isKept(5001), isKept(60_000)], [true, true, false]);
});

Deno.test("damaged listings are replaced", () => {
  using at = history();
  const found = find(at);
  const whole = savedText(at);
  Deno.writeTextFileSync(listingsPath(stateOf(at)), whole.slice(0, 500));

  assert.deepEqual([find(at), savedText(at)], [found, whole]);
});

Deno.test("a forgotten name hides no transcript, and is not saved again", () => {
  using at = history();
  const found = find(at);

  forget(findHome(at.sources.launch.host), "talk-17.jsonl");

  assert.deepEqual(find(at), found);
  assert(!savedText(at).includes("talk-17.jsonl"));
});
